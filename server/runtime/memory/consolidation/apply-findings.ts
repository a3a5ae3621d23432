import { v7 as newId } from "uuid";
import {
  type Draft,
  echoedBy,
  groundsOf,
  isGrounded,
  type MemoryRecord,
  type Occasion,
  shares,
  tellersOf,
} from "#cognition";
import type { Account } from "#contracts/account.ts";
import type { Transaction } from "#platform";
import type { RuntimeDeps } from "../../deps.ts";
import { placeCheck, whereaboutsCheck } from "../../worldview/realm-checks.ts";
import type { Finding } from "./findings.ts";

interface Reading {
  account: Account;
  occasion: Occasion;
  names: { user: string; agent: string };
  known: MemoryRecord[];
  episodes: MemoryRecord[];
}

/** Writes the findings that hold up, and returns their ids. The caller holds the account's lock. */
export async function applyFindings(
  deps: RuntimeDeps,
  tx: Transaction,
  reading: Reading,
  findings: Finding[],
) {
  const { cognition } = deps;
  const { account, occasion, known } = reading;
  const written: string[] = [];
  for (const finding of findings) {
    const sources = sourcesOf(finding, reading);
    const latest = sources.toSorted((a, b) => b.at.getTime() - a.at.getTime())[0];
    if (!latest) continue;
    const { type, text, lasting, confidence } = finding;
    const draft: Draft = {
      id: newId(),
      kind: type === "fact" ? "semantic" : "observational",
      origin: "consolidation",
      bank: lasting ? "AGENT_CORE" : "AGENT_DYADIC",
      text,
      at: latest.at,
      conversationId: latest.conversationId,
      sourceIds: sources.map(({ id }) => id),
    };
    if (type === "fact") await narrowSources(tx, draft, sources, Object.values(reading.names));
    if (type === "belief") {
      // What is believed within a story is no claim about Realm.
      const inStory = "storyId" in occasion.audience && occasion.audience.storyId !== null;
      const check = inStory
        ? undefined
        : ((await whereaboutsCheck(tx, account, finding)) ?? (await placeCheck(tx, occasion.agentId, text)));
      draft.belief = { confidence: confidence > 1 ? confidence / 100 : confidence, check };
    }
    if ((await cognition.write(tx, occasion, [draft])).writtenIds.size === 0) continue;
    const peers = (numbers: number[]) =>
      numbers
        .flatMap((number) => known[number - 1] ?? [])
        .filter(({ kind, belief }) => kind === draft.kind && Boolean(belief) === Boolean(draft.belief));
    const replaced = peers(finding.replaces);
    const same = peers(finding.same).filter(
      (peer) => !replaced.includes(peer) && isSame(text, peer.text, Object.values(reading.names)),
    );
    await cognition.relate(tx, draft.id, { same, replaced });
    written.push(draft.id);
  }
  return written;
}

/**
 * A model's own citations can be wrong or missing, and a fact must fall with the words that it came from. So its
 * sources are found by their words, and a fact that no message bears out has none.
 */
function sourcesOf({ type, text, from }: Finding, { known, episodes, names }: Reading): MemoryRecord[] {
  const ignored = Object.values(names);
  const items = [...known, ...episodes];
  const cited = [...new Set(from.flatMap((number) => items[number - 1] ?? []))];
  if (type !== "fact") {
    const sources = [...new Set([...cited, ...groundsOf(text, episodes, ignored).slice(0, 2)])];
    return cited.length >= (type === "observation" ? 2 : 1) ? sources : [];
  }
  const messages = cited.filter(
    (item) => episodes.includes(item) && groundsOf(text, [item], ignored).length > 0,
  );
  const sources = isGrounded(text, messages, ignored)
    ? messages
    : groundsOf(text, episodes, ignored).slice(0, 2);
  return isGrounded(text, sources, ignored) ? sources : [];
}

/** A wrong merge would hide a fact, so the model's word for it is not enough. */
function isSame(one: string, other: string, names: string[]): boolean {
  return (
    isGrounded(one, [{ text: other }], names, shares.echo) ||
    isGrounded(other, [{ text: one }], names, shares.echo)
  );
}

/** A reply may echo many records. A fact drawn from it derives only from those that say that fact. */
async function narrowSources(
  tx: Transaction,
  fact: Draft,
  sources: MemoryRecord[],
  names: string[],
): Promise<void> {
  const replyIds = sources.flatMap(({ id, speaker }) => (speaker === "agent" ? id : []));
  const echoed = await tx.memory.findMany({
    where: { dependants: { some: { memoryId: { in: replyIds }, direct: true } } },
  });
  const tellers = [
    ...tellersOf(fact.text, echoed, names, shares.ground),
    ...echoedBy(fact.text, echoed, { names }),
  ];
  fact.occasionIds = replyIds;
  fact.sourceIds = [...new Set([...sources, ...tellers].map(({ id }) => id))];
}
