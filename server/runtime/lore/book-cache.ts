import { LRUCache } from "lru-cache";
import { type BookSource, type CompiledBook, compileBook } from "./engine/compile-book.ts";
import { findSlowKeys } from "./keys/slow-keys.ts";

const capacityBytes = 256 * 1024 * 1024;

/** Keeps the newest revision of the books that were used last, compiled. */
export class BookCache {
  readonly #books = new LRUCache<string, { revision: number; book: Promise<CompiledBook> }>({
    maxSize: capacityBytes,
  });

  /** Turns that ask at the same time share one reading. */
  get(id: string, revision: number, read: () => Promise<BookSource>): Promise<CompiledBook> {
    const kept = this.#books.get(id);
    if (kept?.revision === revision) return kept.book;
    const isCurrent = () => this.#books.peek(id)?.book === book;
    const book: Promise<CompiledBook> = read()
      .then(async (source) => {
        if (isCurrent()) this.#books.set(id, { revision, book }, { size: estimateBytes(source) });
        const compiled = compileBook(source);
        // Its verdicts are kept, so that scans pass over slow keys without having to stop them first.
        await findSlowKeys(compiled.index.regexes.map(({ expanded }) => expanded));
        return compiled;
      })
      .catch((error) => {
        if (isCurrent()) this.#books.delete(id);
        throw error;
      });
    this.#books.set(id, { revision, book }, { size: 1 });
    return book;
  }
}

/** Capped, so that even the largest book stays compiled beside others. */
function estimateBytes({ entries }: BookSource): number {
  const bytes = entries.reduce(
    (sum, { entry }) => sum + 1000 + 2 * entry.content.length + 500 * entry.keys.length,
    1000,
  );
  return Math.min(bytes, capacityBytes / 2);
}
