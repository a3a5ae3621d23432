const echoLength = 24;
const unspaced =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\u3000-\u303f\uff00-\uffef]/u;

/**
 * Joins a continuation to the text that was cut off. Few providers let a model go on with its own turn, so the
 * model is asked to begin by echoing the last words, which shows exactly where it resumes, even inside a word.
 */
export class Seam {
  readonly echo: string;
  readonly #before: string;
  #held: string | undefined = "";

  constructor(before: string) {
    this.#before = before;
    const tail = [...before.slice(-2 * echoLength)].slice(-echoLength).join("");
    // Start the echo at a word, unless that leaves too little to tell it from a fresh start.
    this.echo = (tail === before ? tail : tail.replace(/^\S{0,12}\s+(?=\S.{7})/s, "")).trimStart();
  }

  /** Returns the part of the continuation that is new, as soon as that is known. */
  push(text: string): string {
    if (this.#held === undefined) return text;
    const held = this.#held + text;
    // Some models start the whole reply again.
    const repeats = [this.#before, this.echo];
    const repeated = repeats.find((repeat) => held.startsWith(repeat));
    const undecided = !repeated && repeats.some((repeat) => repeat.startsWith(held));
    this.#held = undecided ? held : undefined;
    if (undecided) return "";
    return repeated ? held.slice(repeated.length) : this.#gapBefore(held) + held;
  }

  #gapBefore(text: string): string {
    const edge = this.#before.slice(-1) + text.slice(0, 1);
    return unspaced.test(edge) || /^[.,;:!?)…]/.test(text) ? "" : " ";
  }
}
