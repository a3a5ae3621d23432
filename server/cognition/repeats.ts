// Whether one text says what another does, judged by keywords. A long message says many things, so it is taken a
// sentence or two at a time.
import { sha256 } from "#platform";
import { keywordsOf } from "./keywords.ts";

/** How much of a gist another text must hold. Less is asked of one that is known to have read it. */
export const shares = { ground: 1 / 3, echo: 0.6, repeat: 0.8, all: 1 };

type Gist = Set<string>;

// A longer text is too long to be said again whole.
const mostGistCharacters = 4000;
const hanDigits = "一二三四五六七八九";
const hanDay = /(?:([二三]?)(十))?([一二三四五六七八九]?)(?=[月日号])/g;

/** ISO dates are in half of all facts, and so tell nothing. 三月十二日 is 3月12日. */
function wordsOf(text: string): string[] {
  const numberOf = (digit: string) => (digit ? hanDigits.indexOf(digit) + 1 : 0);
  const plain = text
    .replace(/\b\d{4}(-\d\d){1,2}\b/g, " ")
    .replace(hanDay, (all, tens: string, ten: string, ones: string) =>
      all ? String((ten ? 10 * (numberOf(tens) || 1) : 0) + numberOf(ones)) : "",
    );
  return keywordsOf(plain);
}

const sentencesOf = (text: string) =>
  text.split(/[.!?]+(?!\w)|[。！？\n]+/).filter((sentence) => sentence.trim());

/** The distinct keywords of a text, but for the names of those who are talking. */
export function gistOf(text: string, names: string[] = []): Gist {
  return new Set(wordsOf(text.slice(0, mostGistCharacters))).difference(new Set(names.flatMap(keywordsOf)));
}

/** The keywords of each run of so many sentences. */
export function passagesOf(text: string, sentences: 1 | 2): Gist[] {
  const each = sentencesOf(text).map(wordsOf);
  return each.map((_, index) => new Set(each.slice(index, index + sentences).flat()));
}

export function holds(words: Gist, gist: Gist, share: number): boolean {
  const needed = Math.max(Math.ceil(gist.size * share), Math.min(gist.size, 2));
  return gist.size > 0 && gist.intersection(words).size >= needed;
}

export const says = (passages: Gist[], gist: Gist, share: number) =>
  passages.some((words) => holds(words, gist, share));

export function tracesOf(gist: Gist): string[] {
  return [...gist].map((word) => sha256(word).slice(0, 8));
}

/**
 * Those of the texts that a model had read of which its reply says a sentence again. Words that it may as well have
 * taken from the message that it answers prove nothing.
 */
export function echoedBy<Read extends { text: string; speaker?: string | null }>(
  reply: string,
  read: Read[],
  { names, asked = "" }: { names: string[]; asked?: string },
): Read[] {
  const passages = passagesOf(reply, 2);
  const given = new Set(wordsOf(asked));
  const fresh = new Set(wordsOf(reply)).difference(given);
  return read.filter(({ text, speaker }) =>
    sentencesOf(text).some((sentence) => {
      const gist = gistOf(sentence, names);
      // One word in common with a line of talk is chance.
      return (gist.size > 1 || !speaker) && !gist.isDisjointFrom(fresh) && says(passages, gist, shares.echo);
    }),
  );
}

/** Those of the texts that say this much of a fact. */
export function tellersOf<Read extends { text: string }>(
  fact: string,
  read: Read[],
  names: string[],
  share: number,
) {
  const gist = gistOf(fact, names);
  return read.filter(({ text }) => says(passagesOf(text, 2), gist, share));
}

/** Those of the texts that hold the most of a fact's keywords, if they hold any. */
export function groundsOf<Read extends { text: string }>(
  fact: string,
  read: Read[],
  names: string[],
): Read[] {
  const gist = gistOf(fact, names);
  const overlaps = read.map((each) => gist.intersection(new Set(wordsOf(each.text))).size);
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
  const gist = gistOf(fact, names);
  const words = new Set(read.flatMap(({ text }) => wordsOf(text)));
  return gist.size > 0 && gist.intersection(words).size >= gist.size * share;
}
