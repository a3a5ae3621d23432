import type * as z from "zod";
import type { JsonObject } from "../documents/json-object.ts";
import { LineFault } from "./json-lines.ts";

/** Parts the fields that a schema names, in any letter case, from the rest. */
export function readFields<Schema extends z.ZodObject>(schema: Schema, fields: JsonObject) {
  const isKnown = ([key]: [string, unknown]) => Object.hasOwn(schema.shape, key.toLowerCase());
  const entries = Object.entries(fields);
  const known = entries.filter(isKnown).map(([key, value]) => [key.toLowerCase(), value ?? undefined]);
  const { success, data, error } = schema.safeParse(Object.fromEntries(known));
  if (!success) {
    const [issue] = error.issues;
    throw new LineFault("lineBadField", { field: issue?.path.join("."), problem: issue?.message });
  }
  const rest: JsonObject = Object.fromEntries(entries.filter((entry) => !isKnown(entry)));
  return { ...data, rest };
}
