import * as z from "zod";
import { factSchema } from "#contracts/memory-requests.ts";
import { objectOf, readLooseJson } from "../../brain/loose-json.ts";

const types = ["fact", "observation", "belief"] as const;
const mostFindings = 12;

const numbers = { type: "array", items: { type: "integer" }, maxItems: 6 };
const properties = {
  text: { type: "string", maxLength: 240 },
  type: { type: "string", enum: types },
  from: numbers,
  same: numbers,
  replaces: numbers,
  lasting: { type: "boolean" },
  confidence: { type: "integer" },
  who: { type: "string", maxLength: 60 },
  where: { type: "string", maxLength: 60 },
};
export const findingsJsonSchema = objectOf({
  notes: { type: "array", items: objectOf(properties), maxItems: mostFindings },
});

const references = z.array(z.coerce.number()).max(50);
const findingSchema = z.object({
  text: factSchema,
  type: z.enum(types),
  from: references,
  same: references.catch([]),
  replaces: references.catch([]),
  lasting: z.boolean().catch(true),
  confidence: z.number().min(0).max(100).catch(50),
  who: factSchema.catch(""),
  where: factSchema.catch(""),
});
export type Finding = z.infer<typeof findingSchema>;

/** Null when the answer is no list of notes. A note that is not whole, such as one cut off, is left out. */
export function readFindings(answer: string): Finding[] | null {
  const notes = z.object({ notes: z.array(z.unknown()) }).safeParse(readLooseJson(answer)).data?.notes;
  return notes?.flatMap((note) => findingSchema.safeParse(note).data ?? []).slice(0, mostFindings) ?? null;
}
