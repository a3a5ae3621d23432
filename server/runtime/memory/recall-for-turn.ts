import { gistOf, holds, type MemoryRecord, oneOfEachClaim, shares } from "#cognition";
import type { History } from "../brain/prompt/history.ts";
import type { Recollection } from "../brain/prompt/memory-pieces.ts";
import type { RuntimeDeps } from "../deps.ts";
import { wordsOf } from "./drafts.ts";
import { recollectionOf } from "./recollections.ts";
import type { Setting } from "./setting.ts";

const mostRecalled = 12;
// A longer message says more than any one fact does.
const briefCharacters = 200;

/** What comes to mind at the end of this history, or on a cue, the most important first. */
export async function recallForTurn(
  { cognition, clock }: RuntimeDeps,
  setting: Setting,
  { lines, carry }: History,
  cue?: string,
): Promise<{ records: MemoryRecord[]; recollections: Recollection[] }> {
  const { audiences, timeZone, conversationId, names } = setting;
  const last = lines.findLastIndex(({ speaker }) => speaker === "user");
  const [said, before] = [lines.at(last), last > 0 ? lines[last - 1] : undefined].map((line) =>
    wordsOf(line?.text ?? ""),
  ) as [string, string];
  const [asked, context] = cue ? [cue, said] : [said, before];
  const depth = Math.max(carry?.windowFrom ?? 0, lines[0]?.depth ?? 0);
  const exceptFrom = conversationId ? { conversationId, depth } : undefined;
  const [kept, ranked] = await Promise.all([
    cognition.readKeptInMind(audiences),
    asked
      ? cognition.recall({ audiences, text: asked, context, timeZone, exceptFrom, limit: mostRecalled })
      : [],
  ]);
  const pinned = kept.filter((record) => record.pinned);
  const beliefs = kept.filter((record) => !record.pinned);
  const inHistory = new Set(lines.flatMap((line) => (line.depth >= depth ? wordsOf(line.text) : [])));
  const facts = [...pinned, ...ranked]
    .filter(({ kind }) => kind === "semantic")
    .map(({ text }) => gistOf(text));
  const addsNothing = ({ kind, text }: MemoryRecord) =>
    kind === "episodic" &&
    (inHistory.has(text) ||
      (text.length < briefCharacters &&
        facts.some((fact) => holds(fact, gistOf(text, Object.values(names)), shares.repeat))));
  const found = ranked.filter((record) => !addsNothing(record));
  const ordered = [...pinned, ...found.slice(0, 4), ...beliefs, ...found.slice(4)];
  const records = oneOfEachClaim(ordered);
  return {
    records,
    recollections: records.map((record) => recollectionOf(setting, clock.now(), asked, record)),
  };
}
