const echoLength = 24;
const leastOverlap = 8;
const mostOverlap = 400;
/** What models put before an echo. */
const ornament = /^[\s."'“‘「…*]+/;
const unspaced =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\u3000-\u303f\uff00-\uffef]/u;

/**
 * Joins a continuation to the text that was cut off. Few providers let a model go on with its own turn, so the
 * model is asked to begin by echoing the last words, which shows exactly where it resumes, even inside a word.
 */
export class Seam {
  readonly echo: string;
  readonly #before: string;
  /** The longest first. Models echo more or less than they were asked to, and some start the whole reply again. */
  readonly #repeats: string[];
  #held: string | undefined = "";

  constructor(before: string) {
    this.#before = before;
    const tail = [...before.slice(-2 * echoLength)].slice(-echoLength).join("");
    // Start the echo at a word, unless that leaves too little to tell it from a fresh start.
    this.echo = (tail === before ? tail : tail.replace(/^\S{0,12}\s+(?=\S.{7})/s, "")).trimStart();
    const lengths = Array.from({ length: mostOverlap - leastOverlap + 1 }, (_, less) => mostOverlap - less);
    const endings = lengths.map((length) => before.slice(-length));
    this.#repeats = [...new Set([before, ...endings, this.echo])];
  }

  /** Returns the part of the continuation that is new, as soon as that is known. */
  push(text: string): string {
    if (this.#held === undefined) return text;
    const held = this.#held + text;
    const readings = [held, held.replace(ornament, "")];
    for (const repeat of this.#repeats) {
      const echoed = readings.find((reading) => reading.startsWith(repeat));
      if (echoed !== undefined) return this.#release(echoed.slice(repeat.length));
      if (!readings.some((reading) => repeat.startsWith(reading))) continue;
      this.#held = held;
      return "";
    }
    return this.#release(this.#gapBefore(held) + held);
  }

  /** Returns a continuation that was too short to be told from an echo. */
  end(): string {
    const held = this.#held ?? "";
    const isNew = held && held.length < leastOverlap && !this.#before.startsWith(held);
    return this.#release(isNew ? this.#gapBefore(held) + held : "");
  }

  #release(text: string): string {
    this.#held = undefined;
    return text;
  }

  #gapBefore(text: string): string {
    const edge = this.#before.slice(-1) + text.slice(0, 1);
    return unspaced.test(edge) || /^([.,;:!?)…”]|["*]+$)/.test(text) ? "" : " ";
  }
}
