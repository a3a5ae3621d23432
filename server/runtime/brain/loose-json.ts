import { jsonrepair } from "jsonrepair";

/** A JSON Schema of an object that has all of these properties and no other, as strict providers want it. */
export const objectOf = (properties: object) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/**
 * The JSON in a model's answer, which may have a fence or chatter around it and be loosely written. Undefined if
 * there is none. It ends at the last closing brace, unless `toTheEnd` says that none was reached.
 */
export function readLooseJson(answer: string, { toTheEnd = false } = {}): unknown {
  const json = answer.slice(answer.indexOf("{"), toTheEnd ? undefined : answer.lastIndexOf("}") + 1);
  try {
    return JSON.parse(jsonrepair(json));
  } catch {
    return undefined;
  }
}
