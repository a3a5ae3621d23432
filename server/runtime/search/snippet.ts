import { plainWords } from "#contracts/plain-words.ts";
import type { Snippet } from "#contracts/search.ts";
import { isUnspaced, type Query } from "./parse-query.ts";

const leadCharacters = 30;
const snippetCharacters = 180;

/** The text without case, accents or width, and where each of its code units came from. */
function fold(text: string) {
  let folded = "";
  const origins: number[] = [];
  for (const { 0: piece, index } of text.matchAll(/\P{M}[\p{M}ﾞﾟ]*/gu)) {
    folded +=
      piece.length === 1 && piece < "\x80"
        ? piece.toLowerCase()
        : piece
            .normalize("NFKD")
            .replace(/[\u0300-\u036f]/g, "")
            .normalize()
            .toLowerCase()
            .replace("ς", "σ");
    while (origins.length < folded.length) origins.push(index);
  }
  return { folded, origins };
}

function findMatches(text: string, { words, prefix }: Query): Snippet["matches"] {
  const { folded, origins } = fold(text);
  const isLetter = (character = "") => /[\p{L}\p{N}]/u.test(character) && !isUnspaced(character);
  const longestFirst = words.toSorted((one, other) => other.length - one.length);
  const matches: Snippet["matches"] = [];
  for (let start = 0; start < folded.length; start++) {
    const word = longestFirst.find(
      (word) =>
        folded.startsWith(word, start) &&
        (isUnspaced(word) ||
          (!isLetter(folded[start - 1]) && (word === prefix || !isLetter(folded[start + word.length])))),
    );
    if (!word) continue;
    const [from = 0, to = text.length] = [origins[start], origins[start + word.length]];
    if (to > from) matches.push([from, to]);
    if (from > (matches[0]?.[0] ?? from) + snippetCharacters) break;
    start += word.length - 1;
  }
  return matches;
}

/** The stretch of a text around its first match, in plain words. */
export function snippetOf(source: string, query: Query): Snippet {
  const text = plainWords(source);
  const matches = findMatches(text, query);
  const first = matches[0]?.[0] ?? 0;
  let start = text.length > snippetCharacters ? Math.max(0, first - leadCharacters) : 0;
  if (start > 0) start += text.slice(start, first).indexOf(" ") + 1;
  const end = start + snippetCharacters;
  const [before, after] = [start > 0 ? "…" : "", end < text.length ? "…" : ""];
  // A cut may fall inside a surrogate pair, whose half is replaced by a character of the same length.
  const shown = text.slice(start, end).replace(/\p{Cs}/gu, "\u200b");
  const shift = before.length - start;
  return {
    text: before + shown + after,
    matches: matches
      .filter(([from]) => from < end)
      .map(([from, to]) => [from + shift, Math.min(to, end) + shift]),
  };
}
