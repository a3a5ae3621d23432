import type { FieldDiff } from "#contracts/agent-view.ts";

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
// Marks and very long words count by their length, or a change could hide in them.
const charactersPerWord = 16;

const segmentsOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);

function wordsIn(segments: string[]): number {
  const words = segments.filter((segment) => /[\p{L}\p{N}]/u.test(segment)).length;
  return Math.max(words, Math.floor(segments.join("").length / charactersPerWord));
}

function sharedStart(one: string[], other: string[]): number {
  const first = one.findIndex((segment, index) => segment !== other[index]);
  return first < 0 ? one.length : first;
}

/**
 * The stretch in which two texts differ, and how many words it adds and removes. A step of growth is one stretch,
 * which reads better whole than as a diff word by word.
 */
export function measureChange(from: string, to: string) {
  const [removed, added] = [segmentsOf(from), segmentsOf(to)];
  const start = removed.splice(0, sharedStart(removed, added));
  added.splice(0, start.length);
  const end = removed.splice(removed.length - sharedStart(removed.toReversed(), added.toReversed()));
  added.splice(added.length - end.length);
  const pieces: FieldDiff["pieces"] = [
    { change: "kept", text: start.join("") },
    { change: "removed", text: removed.join("") },
    { change: "added", text: added.join("") },
    { change: "kept", text: end.join("") },
  ];
  return { words: wordsIn([...removed, ...added]), pieces: pieces.filter(({ text }) => text !== "") };
}
