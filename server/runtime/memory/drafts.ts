import { v7 as newId } from "uuid";
import { type Draft, echoedBy, groundsOf } from "#cognition";
import type { MessageRow } from "#platform";
import type { MemoryProposal } from "../brain/apml/sidecar.ts";
import { withoutAsides } from "../macros/without-asides.ts";
import type { Setting } from "./setting.ts";

export interface Said {
  id: string;
  text: string;
  speaker?: "user" | "agent" | null;
}

export const wordsOf = (text: string) => withoutAsides(text).trim();

/** A greeting is the Soul's, and the same in every conversation. */
export function isMemorable(message: MessageRow): boolean {
  const { depth, speaker, workflowId, source, originId, status, forgotten, offTheRecord, deletedAt } =
    message;
  const isGreeting = depth === 0 && speaker === "agent" && !workflowId && !source && !originId;
  return (
    !(isGreeting || forgotten || offTheRecord || deletedAt || status === "streaming") &&
    wordsOf(message.text) !== ""
  );
}

export function episodeOf({ names }: Setting, speaker: "user" | "agent", text: string, at: Date): Draft {
  const said = { speaker, speakerName: names[speaker], text: wordsOf(text) };
  return { ...said, id: newId(), kind: "episodic", origin: "message", at, unreviewed: true };
}

export function messageEpisode(setting: Setting, message: MessageRow): Draft {
  const { id: messageId, conversationId, depth, speaker, speakerName, text, createdAt } = message;
  const episode = episodeOf(setting, speaker, text, createdAt);
  return { ...episode, messageId, conversationId, depth, speakerName: speakerName ?? episode.speakerName };
}

/**
 * A reply that says again what it was told derives from that. Other replies are left out, or a repetitive
 * agent would chain its whole history together.
 */
export function echoesIn({ names }: Setting, reply: string, read: Said[]): string[] {
  const told = read.filter(({ speaker }) => speaker !== "agent");
  return [...new Set(echoedBy(reply, told, Object.values(names)).map(({ id }) => id))];
}

/** A sidecar's fact derives from its exchange, and from whatever else the model read that says it best. */
export function sidecarFact(
  { names, conversationId }: Setting,
  { bank, kind, text }: MemoryProposal,
  at: Date,
  exchange: Said[],
  read: Said[],
): Draft {
  const grounds = groundsOf(text, [...exchange, ...read], Object.values(names));
  const isNews = grounds.some((ground) => ground.speaker === "user" && exchange.includes(ground));
  const sourceIds = [...new Set([...exchange, ...(isNews ? [] : grounds.slice(0, 3))].map(({ id }) => id))];
  const occasionIds = isNews ? sourceIds : [];
  return { id: newId(), kind, bank, origin: "sidecar", text, at, conversationId, sourceIds, occasionIds };
}
