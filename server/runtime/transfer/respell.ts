import { cardFieldNames } from "./cards/card-fields.ts";
import { isObject, type JsonObject } from "./documents/json-object.ts";
import { entryPaths } from "./lorebooks/dialects.ts";

/** The keys that an object is known to have, by their lower case. */
const known = (names: string[]) => new Map(names.map((name) => [name.toLowerCase(), name]));

const keys = {
  document: known([
    ...cardFieldNames,
    ..."spec spec_version data assets entries type kind lorebookVersion".split(" "),
  ]),
  extensions: known(["world", "depth_prompt"]),
  note: known(["prompt", "depth", "role"]),
  asset: known(["type", "uri", "name", "ext"]),
  entry: known(entryPaths.map((path) => path.replace(/\..*/, ""))),
  entryExtensions: known(entryPaths.flatMap((path) => /^extensions\.(.*)/.exec(path)?.[1] ?? [])),
};

function respelled(
  value: unknown,
  names: Map<string, string>,
  inside?: (object: JsonObject) => void,
): unknown {
  if (!isObject(value)) return value;
  const object = Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const name = names.get(key.toLowerCase());
      return [name && !Object.hasOwn(value, name) ? name : key, item];
    }),
  );
  inside?.(object);
  return object;
}

function update(object: JsonObject, key: string, change: (value: unknown) => unknown): void {
  if (Object.hasOwn(object, key)) object[key] = change(object[key]);
}

function each(list: unknown, change: (value: unknown) => unknown): unknown {
  if (Array.isArray(list)) return list.map(change);
  return isObject(list)
    ? Object.fromEntries(Object.entries(list).map(([key, item]) => [key, change(item)]))
    : list;
}

const respellEntry = (entry: unknown) =>
  respelled(entry, keys.entry, (fields) =>
    update(fields, "extensions", (own) => respelled(own, keys.entryExtensions)),
  );

/** A card or a lorebook with the keys that we know in their usual letter case. Any other key stays as it is. */
export function respell(document: unknown): unknown {
  if (Array.isArray(document)) return document.map(respellEntry);
  return respelled(document, keys.document, (fields) => {
    update(fields, "data", respell);
    update(fields, "character_book", respell);
    update(fields, "entries", (entries) => each(entries, respellEntry));
    update(fields, "assets", (assets) => each(assets, (asset) => respelled(asset, keys.asset)));
    update(fields, "extensions", (extensions) =>
      respelled(extensions, keys.extensions, (own) =>
        update(own, "depth_prompt", (note) => respelled(note, keys.note)),
      ),
    );
  });
}
