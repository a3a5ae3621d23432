import { groundsOf, localDate, type MemoryRecord } from "#cognition";
import type { Recollection } from "../brain/prompt/memory-pieces.ts";
import type { Setting } from "./setting.ts";

const excerptCharacters = 500;
const sentences = new Intl.Segmenter("und", { granularity: "sentence" });

/** Words a record for a prompt: who said it and when, and whether it still holds. */
export function recollectionOf(
  { audience, timeZone, names }: Setting,
  now: Date,
  asked: string,
  record: MemoryRecord,
): Recollection {
  const { id, text, kind, belief, bank, speakerName, successorId, corrected, origin } = record;
  const clocked = audience.storyId === null;
  const today = localDate(now, timeZone);
  const dates = (clocked ? record.days : []).map(({ phrase, date }) => {
    const meant = phrase === date ? date : `"${phrase}" meant ${date}, which`;
    if (date === today) return `${meant} is today`;
    return date < today.slice(0, date.length)
      ? `${meant} is now past`
      : phrase !== date && `${meant} is not yet past`;
  });
  const remarks = [
    ...dates,
    successorId && "this has since changed",
    corrected && `as ${names.user} corrected it`,
    belief && (origin === "realm" ? "known for certain" : `${Math.round(belief.confidence * 100)}% sure`),
  ].filter(Boolean);
  const when = clocked ? `On ${localDate(record.at, timeZone)}` : "Earlier";
  const label = bank === "WORLD_SHARED" ? "Common knowledge here: " : successorId ? "In the past: " : "";
  return {
    id,
    layer: belief ? "worldview" : "memory",
    text,
    ...excerptOf(text, asked),
    before: kind === "episodic" ? `${when} ${speakerName} said: "` : label,
    after: (kind === "episodic" ? '"' : "") + (remarks.length > 0 ? ` (${remarks.join("; ")})` : ""),
  };
}

/** Of a long record, the stretch that has most to do with what was asked. */
function excerptOf(text: string, asked: string): { from: number; to: number } {
  if (text.length <= 2 * excerptCharacters) return { from: 0, to: text.length };
  const passages = [...text.matchAll(/.{1,2000}(?:\s|$)|.{1,2000}/gsu)].map((match) => ({
    text: match[0],
    index: match.index,
  }));
  const [passage = { text, index: 0 }] = passages.length > 1 ? groundsOf(asked, passages, []) : passages;
  const parts = [...sentences.segment(passage.text.slice(0, 2001))].map(({ segment, index }) => ({
    text: segment,
    index,
  }));
  const from = passage.index + (groundsOf(asked, parts, [])[0]?.index ?? 0);
  return { from, to: Math.min(text.length, from + excerptCharacters) };
}
