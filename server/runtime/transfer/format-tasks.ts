// The entry of the thread that reads and writes cards and lorebooks. It loads nothing of the platform.

import { readFile } from "node:fs/promises";
import { type Failure, toFailure, WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import type { CardFormat } from "#contracts/transfer.ts";
import { type CardContent, writeCard } from "./cards/write-card.ts";
import type { Book } from "./lorebooks/book-source.ts";
import { writeWorldInfo } from "./lorebooks/write-book.ts";
import { readLibraryFile } from "./read-library-file.ts";

const writeBook = async (book: Book): Promise<Uint8Array> =>
  Buffer.from(JSON.stringify(writeWorldInfo(book), null, 2));

const tasks = {
  read: async (path: string, name: string) => readLibraryFile(await readFile(path), name),
  writeCard,
  writeBook,
  /** These two give the fingerprint that an export would have if it were imported. */
  fingerprintCard: async (content: CardContent, format: CardFormat) =>
    (await readLibraryFile(await writeCard(content, format), "")).fingerprint,
  fingerprintBook: async (book: Book) => (await readLibraryFile(await writeBook(book), "")).fingerprint,
};

export type FormatTasks = typeof tasks;

/** A thrown error would lose its class on the way out of the thread. */
export default async function runTask([name, ...input]: [keyof FormatTasks, ...never[]]): Promise<{
  result?: unknown;
  failure?: Failure;
}> {
  try {
    return { result: await (tasks[name] as (...input: never[]) => Promise<unknown>)(...input) };
  } catch (error) {
    if (error instanceof WayfolkError) return { failure: toFailure(error) };
    if (String(error).includes("call stack")) {
      return { failure: { code: "BAD_CARD_FILE", ...because("tooDeep") } };
    }
    throw error;
  }
}
