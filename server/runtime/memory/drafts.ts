import { v7 as newId } from "uuid";
import { type Draft, echoedBy } from "#cognition";
import type { MessageRow } from "#platform";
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
export function echoesIn(
  setting: Setting,
  reply: string,
  asked: Said | undefined,
  recalled: Said[],
): string[] {
  const names = Object.values(setting.names);
  const told = recalled.filter(({ speaker }) => speaker !== "agent");
  const echoed = [
    ...echoedBy(reply, asked ? [asked] : [], { names }),
    ...echoedBy(reply, told, { names, asked: asked?.text }),
  ];
  return [...new Set(echoed.map(({ id }) => id))];
}
