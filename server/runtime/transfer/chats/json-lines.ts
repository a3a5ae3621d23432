import { createReadStream } from "node:fs";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because, type ReasonKey, type ReasonValues } from "#contracts/reasons.ts";
import { isObject, type JsonObject } from "../documents/json-object.ts";
import { parseJson } from "../documents/parse-document.ts";

export interface NumberedLine {
  number: number;
  bytes: Uint8Array;
}

/** What is wrong with a line, whose number is not known where it is read. */
export class LineFault extends Error {
  readonly key: ReasonKey;
  readonly values: ReasonValues;

  constructor(key: ReasonKey, values: ReasonValues = {}) {
    super(key);
    this.key = key;
    this.values = values;
  }
}

/** Names the line in any fault that reading it meets. */
export function onLine<Result>(number: number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof LineFault
      ? new WayfolkError("BAD_CHAT_FILE", because(error.key, { ...error.values, line: number }))
      : error;
  }
}

export async function* readLines(
  path: string,
  options: { signal?: AbortSignal; end?: number },
): AsyncGenerator<NumberedLine> {
  let number = 1;
  let pieces: Buffer[] = [];
  let length = 0;
  for await (const chunk of createReadStream(path, options) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      yield { number: number++, bytes: Buffer.concat([...pieces, chunk.subarray(start, end)]) };
      [pieces, length, start] = [[], 0, end + 1];
    }
    pieces.push(chunk.subarray(start));
    length += chunk.length - start;
    if (length > limits.chatLineBytes) {
      throw new WayfolkError(
        "TOO_LARGE",
        because("lineTooLong", { line: number, size: limits.chatLineBytes / 2 ** 20 }),
      );
    }
  }
  yield { number, bytes: Buffer.concat(pieces) };
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Null for a blank line. */
export function parseLine(bytes: Uint8Array): JsonObject | null {
  let value: unknown;
  try {
    const text = utf8.decode(bytes).trim();
    if (text === "") return null;
    value = parseJson(text);
  } catch (error) {
    throw new LineFault(error instanceof SyntaxError ? "lineNotJson" : "lineNotUtf8");
  }
  if (!isObject(value)) throw new LineFault("lineNotObject");
  return value;
}
