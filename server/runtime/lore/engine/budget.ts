import type { CompiledBook } from "./compile-book.ts";

/** Each book may fill its own share of the context, and all of them together the largest of those shares. */
export class Budget {
  readonly #left: Map<CompiledBook, number>;
  #leftInAll: number;
  /** Entries that ignore the budget still cannot be larger than the context. */
  #leftForExempt: number;

  constructor(books: CompiledBook[], contextTokens: number) {
    this.#left = new Map(books.map((book) => [book, (contextTokens * book.settings.budgetPercent) / 100]));
    this.#leftInAll = Math.max(0, ...this.#left.values());
    this.#leftForExempt = contextTokens;
  }

  isOpen(book: CompiledBook | "exempt"): boolean {
    if (book === "exempt") return this.#leftForExempt > 0;
    return this.#leftInAll > 0 && (this.#left.get(book) ?? 0) > 0;
  }

  /** The entry that reaches a budget is refused and closes it, so that no lesser entry slips in after. */
  admit(book: CompiledBook | "exempt", tokens: number): boolean {
    if (book === "exempt") {
      this.#leftForExempt -= tokens;
      return this.isOpen(book);
    }
    const left = (this.#left.get(book) ?? 0) - tokens;
    this.#left.set(book, left);
    // An entry that is too large only for its own book leaves the others their room.
    if (left > 0 || left + tokens >= this.#leftInAll) this.#leftInAll -= tokens;
    return this.isOpen(book);
  }
}
