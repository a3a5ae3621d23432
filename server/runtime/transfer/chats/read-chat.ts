import { type Header, isHeaderLine, readHeader } from "./header.ts";
import { type NumberedLine, onLine, parseLine, readLines } from "./json-lines.ts";
import { isMessageLine, readRow } from "./read-row.ts";
import type { Row } from "./row.ts";

const sniffedBytes = 8 * 2 ** 20;

/** A chat's header, if it has one, then its rows. */
export type ChatParts = AsyncIterable<{ header: Header } | Row>;

export async function* readChat(lines: AsyncIterable<NumberedLine>, timeZone: string): ChatParts {
  let isFirst = true;
  for await (const { number, bytes } of lines) {
    const fields = onLine(number, () => parseLine(bytes));
    if (!fields) continue;
    const isHeader = isFirst && isHeaderLine(fields) && !isMessageLine(fields);
    isFirst = false;
    yield onLine(number, () => (isHeader ? { header: readHeader(fields) } : readRow(fields, timeZone)));
  }
}

/**
 * Whether a file is a chat, by its first two lines. Where neither can be read the name decides, so that a broken
 * chat is reported as one.
 */
export async function isChatFile({ name, path }: { name: string; path: string }): Promise<boolean> {
  let seen = 0;
  let holdsJson = false;
  // A card may be one line of any length, so only a file's start is looked at.
  for await (const { bytes } of readLines(path, { end: sniffedBytes })) {
    try {
      const fields = parseLine(bytes);
      if (!fields) continue;
      if (isMessageLine(fields) || isHeaderLine(fields)) return true;
      holdsJson = true;
    } catch {
      // The other line, or the name, may still tell.
    }
    if (++seen === 2) break;
  }
  return seen > 0 && !holdsJson && /\.jsonl$/i.test(name);
}
