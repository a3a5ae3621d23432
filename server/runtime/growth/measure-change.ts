import { diffArrays } from "diff";
import type { FieldDiff } from "#contracts/agent-view.ts";

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
// Marks and very long words count by their length, or a change could hide in them.
const charactersPerWord = 16;

const segmentsOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);

function wordsIn(segments: string[]): number {
  const words = segments.filter((segment) => /[\p{L}\p{N}]/u.test(segment)).length;
  return Math.max(words, Math.floor(segments.join("").length / charactersPerWord));
}

/** The way from one text to another, and how many words it adds and removes. Null when that is more than `mostWords`. */
export function measureChange(from: string, to: string, mostWords: number) {
  const parts = diffArrays(segmentsOf(from), segmentsOf(to), { maxEditLength: 4 * mostWords + 4 });
  if (!parts) return null;
  const words = wordsIn(parts.flatMap(({ added, removed, value }) => (added || removed ? value : [])));
  const pieces: FieldDiff["pieces"] = parts.map(({ added, removed, value }) => ({
    change: added ? "added" : removed ? "removed" : "kept",
    text: value.join(""),
  }));
  return words > mostWords ? null : { words, pieces };
}
