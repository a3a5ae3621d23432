import { parse as parseYaml } from "yaml";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { because } from "#contracts/reasons.ts";

/** Reads JSON, or YAML when the text does not open as JSON does. */
export function parseDocument(bytes: Uint8Array): unknown {
  const text = decode(bytes);
  if (!text.trim()) throw new WayfolkError("BAD_CARD_FILE", because("empty"));
  const isJson = /^\s*[{[]/.test(text);
  if (isJson) refuseTooManyValues(bytes);
  else if (bytes.length > limits.yamlFileBytes) {
    throw new WayfolkError("BAD_CARD_FILE", because("yamlTooLong"));
  }
  try {
    // By way of JSON, which is how it is stored, and which refuses an alias that holds itself.
    return parseJson(
      isJson ? text : JSON.stringify(parseYaml(text, { logLevel: "error", prettyErrors: true })),
    );
  } catch (error) {
    if (error instanceof RangeError) throw error;
    const [cause] = (error as Error).message.split(/:?\n/);
    throw new WayfolkError(
      "BAD_CARD_FILE",
      because("badSyntax", { format: isJson ? "JSON" : "JSON or YAML", cause }),
    );
  }
}

/** Keeps a number that a double cannot hold, such as a 64-bit id, exactly as it was written. */
export function parseJson(text: string): unknown {
  if (!/[:,[]\s*-?(\d{16}|[\d.]+e\+?\d{3})/i.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value, { source = "" }) =>
    typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? JSON.rawJSON(source) : value,
  );
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new WayfolkError("BAD_CARD_FILE", because("notUtf8"));
  }
}

/** Three bytes of `{},` take some sixty in memory, so a file's size alone does not bound its cost. */
function refuseTooManyValues(bytes: Uint8Array): void {
  let marks = 0;
  for (const mark of Buffer.from(",[{")) {
    for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) {
      if (++marks > limits.documentValues) {
        throw new WayfolkError("TOO_LARGE", because("tooManyValues", { most: limits.documentValues }));
      }
    }
  }
}
