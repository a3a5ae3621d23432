import * as z from "zod";

/** Some fields' new values, with the values that the editor last saw in them. */
export interface Edit<Fields> {
  changes: Partial<Fields>;
  seen: Record<string, unknown>;
}

export function editSchema<Shape extends z.ZodRawShape>(fields: z.ZodObject<Shape>) {
  // Zod fills in a default even for an optional field, which would reset every field that an edit leaves out.
  const withoutDefaults = Object.entries(fields.shape).map(([name, field]) => [
    name,
    field instanceof z.ZodDefault || field instanceof z.ZodPrefault ? field.unwrap() : field,
  ]);
  const changes = z.object(Object.fromEntries(withoutDefaults) as Shape).partial();
  return z.object({ changes, seen: z.record(z.string(), z.unknown()) });
}
