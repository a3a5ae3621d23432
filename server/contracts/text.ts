import * as z from "zod";

/** Postgres holds neither NUL nor half a surrogate pair, and both arrive in pasted text. */
export function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}

export const textSchema = z.string().overwrite(storable);

/** A short, single-line name that a person gave to something. */
export const labelSchema = textSchema
  .trim()
  .regex(/[^\s\p{Default_Ignorable_Code_Point}]/u, "must not be empty")
  .max(64, "must be at most 64 characters long")
  .regex(/^\P{Cc}*$/u, "must be a single line");

/** Postgres prints a UUID in lower case, and ids are compared as text. */
export const idSchema = z.uuid().toLowerCase();
