export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** A path is keys joined by dots. */
export function valueAt(object: JsonObject, path: string): unknown {
  return path.split(".").reduce<unknown>((value, key) => asObject(value)[key], object);
}

/** Changes `object` itself, but copies what it nests. `undefined` removes the value. */
export function setValueAt(object: JsonObject, path: string, value: unknown): void {
  const [key = "", ...rest] = path.split(".");
  if (rest.length > 0) {
    if (value === undefined && valueAt(object, path) === undefined) return;
    const nested = { ...asObject(object[key]) };
    setValueAt(nested, rest.join("."), value);
    object[key] = nested;
  } else if (value === undefined) delete object[key];
  else object[key] = value;
}

/** Adds the defaults that `object` lacks, after its own keys. */
export function withDefaults(object: JsonObject, defaults: JsonObject): JsonObject {
  return { ...object, ...defaults, ...object };
}
