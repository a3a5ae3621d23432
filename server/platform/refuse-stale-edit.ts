import { isDeepStrictEqual } from "node:util";
import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";

/** Two editors may change different fields. One who changes a field that moved under them is told. */
export function refuseStaleEdit<Fields extends object>(
  current: Fields,
  { changes, seen }: Edit<Fields>,
): void {
  const wanted = new Map<string, unknown>(Object.entries(changes));
  const conflicts = Object.entries(current).filter(
    ([field, value]) =>
      wanted.has(field) &&
      !isDeepStrictEqual(value, seen[field]) &&
      !isDeepStrictEqual(value, wanted.get(field)),
  );
  if (conflicts.length > 0)
    throw new WayfolkError("EDIT_CONFLICT", conflicts.map(([field]) => field).join(", "));
}
