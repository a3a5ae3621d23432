import { createHash } from "node:crypto";
import type { Draft } from "#cognition";
import type { Transaction } from "#platform";
import { visibleTo } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { Turn } from "../models/model-call.ts";
import { echoesIn, episodeOf, type Said, wordsOf } from "./drafts.ts";
import type { TurnMemory } from "./remember-message.ts";
import { hasConsent, type Setting } from "./setting.ts";
import { sidecarFacts } from "./sidecar-facts.ts";

/** The history of a client that keeps its own, as far as memory needs it. */
export interface Exchange {
  /** The hash of all that was said. */
  id: string;
  /** Null when the user did not speak last. */
  asked: string | null;
  /** The reply that the client went on from, and what led to it. */
  earlier: { exchange: string; text: string } | null;
}

export function exchangeOf(turns: Turn[]): Exchange {
  const hash = createHash("sha256");
  let earlier: Exchange["earlier"] = null;
  const lastReply = turns.findLastIndex(({ speaker }) => speaker === "agent");
  for (const [index, { speaker, text }] of turns.entries()) {
    if (index === lastReply) earlier = { exchange: hash.copy().digest("base64url"), text: wordsOf(text) };
    hash.update(`${speaker}\0${text.trim()}\0`);
  }
  const asked = turns.slice(lastReply + 1).map(({ text }) => wordsOf(text));
  return { id: hash.digest("base64url"), asked: asked.join("\n\n") || null, earlier };
}

/** Sets aside the replies that the client has not gone on from, and those that it is now asking to replace. */
export async function followClient(
  { cognition }: RuntimeDeps,
  tx: Transaction,
  setting: Setting,
  exchange: Exchange,
) {
  if (exchange.earlier) await cognition.keepReply(tx, setting.audience, exchange.earlier);
  await cognition.chooseReply(tx, setting.audience, { exchange: exchange.id, text: null });
}

/** Records the last exchange. The same history sent again is a swipe. The caller holds the account's lock. */
export async function rememberExchange(
  { cognition, clock }: RuntimeDeps,
  tx: Transaction,
  setting: Setting,
  { id: exchange, asked }: Exchange,
  reply: string,
  { recalled, proposals }: TurnMemory,
): Promise<Draft[]> {
  const { userId, agentId, audience } = setting;
  const stillKnown = await tx.agentSnapshot.count({ where: { id: agentId, ...visibleTo({ id: userId }) } });
  if (!stillKnown || !(await hasConsent(tx, userId))) return [];
  const text = wordsOf(reply);
  const stored = await cognition.chooseReply(tx, audience, { exchange, text });
  if (stored.some(({ withdrawnAt }) => withdrawnAt)) return [];
  const drafts: Draft[] = [];
  const said: Said[] = [];
  for (const [speaker, words] of [["user", asked] as const, ["agent", text] as const]) {
    if (!words) continue;
    const known = stored.find((record) => record.speaker === speaker && record.text === words);
    const sourceIds = speaker === "agent" ? echoesIn(setting, words, said[0], recalled) : [];
    const draft = { ...episodeOf(setting, speaker, words, clock.now()), exchange, sourceIds };
    if (!known) drafts.push(draft);
    said.push(known ?? draft);
  }
  // The rest of the history is the client's, where nothing can be withdrawn.
  const hearing = { exchange: said, recalled, findEarlier: async () => [] };
  const facts = await sidecarFacts(setting, text ? proposals : [], clock.now(), hearing);
  await cognition.write(tx, setting, [...drafts, ...facts]);
  return facts;
}
