import * as z from "zod";

/** Some fields' new values, with the values that the editor last saw in them. */
export interface Edit<Fields> {
  changes: Partial<Fields>;
  seen: Record<string, unknown>;
}

export function editSchema<Shape extends z.ZodRawShape>(fields: z.ZodObject<Shape>) {
  return z.object({ changes: fields.partial(), seen: z.record(z.string(), z.unknown()) });
}
