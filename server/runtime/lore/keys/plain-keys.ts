import { KeyAutomaton } from "./key-automaton.ts";

export interface Key {
  text: string;
  caseSensitive: boolean;
  wholeWords: boolean;
}

// Korean has spaces, but its particles join the word before them.
const unspacedScripts = "Han Hiragana Katakana Hangul Bopomofo Yi Thai Lao Khmer Myanmar Tibetan".split(" ");
const unspaced = `[${unspacedScripts.map((script) => `\\p{sc=${script}}`).join("")}ーｰ]`;
const outsideWords = new RegExp(`${unspaced}+|[^\\p{L}\\p{N}\\p{M}_]|\\p{Variation_Selector}`, "gu");
// No stored text holds a NUL.
const edge = "\0";
const needlessEdges = new RegExp(`^${edge}{2}(?=${unspaced})|(?<=${unspaced})${edge}{2}$`, "gu");

/**
 * Spells a text so that a plain search obeys a key's settings. For whole words, a mark goes on both sides of
 * all that is not part of a word: "|ash|" is found in "|ash|,||" and not in "|washing|".
 */
function spell(text: string, caseSensitive: boolean, wholeWords: boolean): string {
  const composed = text.normalize();
  const folded = caseSensitive ? composed : composed.toLowerCase().replaceAll("ς", "σ");
  return wholeWords ? edge + folded.replace(outsideWords, `${edge}$&${edge}`) + edge : folded;
}

/** Prepares keys so that a search takes time for the text and its matches, however many keys there are. */
export function indexPlainKeys<Indexed extends Key>(keys: Indexed[]): (text: string) => Indexed[] {
  // A key with a space in it matches anywhere.
  const needsEdges = (key: Key) => key.wholeWords && !/\s/.test(key.text);
  const alike = Map.groupBy(keys, (key) => `${key.caseSensitive} ${needsEdges(key)}`);
  const searches = Array.from(alike.values(), (group) => {
    const caseSensitive = group.some((key) => key.caseSensitive);
    const wholeWords = group.some(needsEdges);
    const bySpelling = Map.groupBy(group, (key) =>
      spell(key.text, caseSensitive, wholeWords).replace(needlessEdges, ""),
    );
    const automaton = new KeyAutomaton(bySpelling.keys());
    return (text: string) =>
      automaton.find(spell(text, caseSensitive, wholeWords)).flatMap((word) => bySpelling.get(word) ?? []);
  });
  return (text) => searches.flatMap((search) => search(text));
}
