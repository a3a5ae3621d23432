import type { MemoryRow, Transaction } from "#platform";
import { gistOf, holds, passagesOf, says, shares } from "./repeats.ts";

export type Alike = Pick<MemoryRow, "id" | "kind" | "claim" | "text" | "speaker" | "conversationId">;

// A fact of one keyword, like "is pregnant", takes other records with it only while that word is rare.
const mostForOneWord = 20;

/** Who has lately been talking in a circle. */
export async function namesIn(tx: Transaction, circleId: string): Promise<string[]> {
  const recent = await tx.memory.findMany({
    where: { circleId },
    select: { speakerName: true },
    orderBy: { seq: "desc" },
    take: 50,
  });
  return [...new Set(recent.flatMap(({ speakerName }) => speakerName ?? []))];
}

/** The same user's records that say what this one does. Dormant ones too, or a swipe would bring the words back. */
export async function findAlike(tx: Transaction, record: MemoryRow, names: string[]): Promise<Alike[]> {
  const { id, circleId, userId, claim, kind, conversationId } = record;
  const gist = gistOf(record.text, names);
  const telling = gist.size > 1 || kind !== "episodic" ? [...gist] : [];
  // Postgres only narrows them down, by how each word begins. A number may be written in other ways.
  const stems = telling.flatMap((stem) =>
    /^\d/.test(stem) && gist.size > 1 ? [] : stem.length > 3 ? stem.slice(0, -1) : stem,
  );
  const fewest = Math.max(1, Math.ceil(gist.size * shares.echo) - (telling.length - stems.length));
  const candidates = await tx.$queryRaw<Alike[]>`
    SELECT id, kind, claim, text, speaker, "conversationId"
    FROM memories, LATERAL (SELECT lower(text) AS folded OFFSET 0) lowered
    WHERE "circleId" = ${circleId}::uuid AND "userId" = ${userId}::uuid AND id <> ${id}::uuid AND "withdrawnAt" IS NULL
      AND (claim = ${claim} OR (SELECT count(*) FROM unnest(${stems}::text[]) stem WHERE strpos(folded, stem) > 0) >= ${fewest})`;

  function isAlike(other: Alike): boolean {
    // A fact that is mostly about something else only happens to hold the words.
    if (other.kind !== "episodic") {
      const its = gistOf(other.text, names);
      return (
        holds(its, gist, shares.repeat) && (gist.size === 1 || 2 * gist.intersection(its).size >= its.size)
      );
    }
    const hadReadIt =
      other.speaker === "agent" && conversationId !== null && other.conversationId === conversationId;
    return hadReadIt
      ? says(passagesOf(other.text, 2), gist, shares.echo)
      : says(passagesOf(other.text, 1), gist, shares.repeat);
  }
  const twins = candidates.filter((other) => other.claim === claim);
  const others = candidates.filter((other) => other.claim !== claim && isAlike(other));
  return gist.size === 1 && others.length > mostForOneWord ? twins : [...twins, ...others];
}
