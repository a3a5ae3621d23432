import * as z from "zod";

const grammarFormats = ["date-time", "time", "date"];

/**
 * A JSON Schema in the dialect that node-llama-cpp compiles to a grammar. The library reads a keyword
 * it does not know as "null", so `anyOf` is renamed and `allOf` is refused.
 */
export const grammarSchema: z.ZodType<object> = z.lazy(() =>
  z
    .looseObject({
      properties: z.record(z.string(), grammarSchema).optional(),
      additionalProperties: z.union([z.boolean(), grammarSchema]).optional(),
      items: grammarSchema.optional(),
      prefixItems: z.array(grammarSchema).optional(),
      oneOf: z.array(grammarSchema).optional(),
      anyOf: z.array(grammarSchema).optional(),
      allOf: z.never({ error: "allOf cannot be enforced" }).optional(),
      $defs: z.record(z.string(), grammarSchema).optional(),
      $ref: z.string().startsWith("#/$defs/").optional(),
      format: z.string().optional(),
    })
    .transform(({ anyOf, format, ...rest }) => ({
      ...rest,
      ...(anyOf && { oneOf: anyOf }),
      ...(format && grammarFormats.includes(format) && { format }),
    })),
);
