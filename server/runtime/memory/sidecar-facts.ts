import { v7 as newId } from "uuid";
import { type Draft, echoedBy, type MemoryRecord, shares, tellersOf } from "#cognition";
import type { MemoryProposal } from "../brain/apml/sidecar.ts";
import type { Said } from "./drafts.ts";
import type { Setting } from "./setting.ts";

/** What a turn's model had before it. */
export interface Hearing {
  /** The user's message, if there was one, and the reply. */
  exchange: Said[];
  recalled: MemoryRecord[];
  /** The records of the earlier messages in its prompt that say a fact, with null for each that has none. */
  findEarlier(fact: string): Promise<(Said | null)[]>;
}

const mostTellers = 3;

/** Gives each proposal the sources that it must fall with. One that only unrecorded words bear out is dropped. */
export async function sidecarFacts(
  { names, conversationId }: Setting,
  proposals: MemoryProposal[],
  at: Date,
  { exchange, recalled, findEarlier }: Hearing,
): Promise<Draft[]> {
  const ignored = Object.values(names);
  const facts: Draft[] = [];
  for (const { bank, kind, text } of proposals) {
    const fact = { id: newId(), kind, bank, origin: "sidecar", text, at, conversationId } as const;
    // What the user has just said holds whichever reply is chosen.
    const [said] = tellersOf(
      text,
      exchange.filter(({ speaker }) => speaker === "user"),
      ignored,
      shares.repeat,
    );
    if (said) {
      facts.push({ ...fact, sourceIds: [said.id] });
      continue;
    }
    const earlier = await findEarlier(text);
    const tellers = [
      ...tellersOf(text, recalled, ignored, shares.echo),
      ...earlier.filter((record) => record !== null),
    ];
    const told = tellers.filter(({ speaker }) => speaker !== "agent");
    if (told.length === 0 && earlier.includes(null)) continue;
    const occasionIds = exchange.map(({ id }) => id);
    const tellerIds = (told.length > 0 ? told : tellers).slice(0, mostTellers).map(({ id }) => id);
    // A longer fact may hold the whole of a shorter one.
    const heldIds = echoedBy(
      text,
      recalled.filter(({ speaker }) => !speaker),
      { names: ignored },
    ).map(({ id }) => id);
    facts.push({ ...fact, occasionIds, sourceIds: [...new Set([...occasionIds, ...tellerIds, ...heldIds])] });
  }
  return facts;
}
