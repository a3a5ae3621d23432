import { sha256 } from "#platform";
import { keywordsOf } from "./keywords.ts";

/** How much of a text's keywords another must hold. Less is asked of one that is known to have read it. */
export const shares = { ground: 1 / 3, echo: 0.5, repeat: 0.8 };

// Past this a text is too long to be said again by chance, and too long to compare on every turn.
const mostCharacters = 4000;

/** The distinct keywords of a text. Names and ISO dates are in half of all facts, and so tell nothing. */
export function gistOf(text: string, names: string[] = []): Set<string> {
  const words = keywordsOf(text.slice(0, mostCharacters).replace(/\b\d{4}(-\d\d){1,2}\b/g, " "));
  return new Set(words).difference(new Set(names.flatMap(keywordsOf)));
}

export function holds(words: Set<string>, gist: Set<string>, share: number): boolean {
  const needed = Math.max(Math.ceil(gist.size * share), Math.min(gist.size, 2));
  return gist.size > 0 && gist.intersection(words).size >= needed;
}

export function tracesOf(gist: Set<string>): string[] {
  return [...gist].map((word) => sha256(word).slice(0, 8));
}

/** Those of the texts that a model had read which its own text says again. */
export function echoedBy<Read extends { text: string }>(text: string, read: Read[], names: string[]): Read[] {
  const words = new Set(keywordsOf(text));
  return read.filter((each) => {
    const gist = gistOf(each.text, names);
    // One word in common is chance.
    return gist.size > 1 && holds(words, gist, shares.echo);
  });
}

/** Those of the texts that say much of what a fact says, or failing that anything of it. */
export function groundsOf<Read extends { text: string }>(
  fact: string,
  read: Read[],
  names: string[],
): Read[] {
  const gist = gistOf(fact, names);
  const overlaps = read.map((each) => gist.intersection(new Set(keywordsOf(each.text))).size);
  const most = Math.max(1, ...overlaps);
  return read.filter((_, index) => overlaps[index] === most);
}

/** Whether a fair part of a fact is in these texts. A small model makes up the rest. */
export function isGrounded(
  fact: string,
  read: { text: string }[],
  names: string[],
  share = shares.ground,
): boolean {
  const gist = [...gistOf(fact, names)];
  const words = new Set(read.flatMap(({ text }) => keywordsOf(text)));
  return gist.length > 0 && gist.filter((word) => words.has(word)).length >= gist.length * share;
}
