import { type LoreEntry, loreEntrySchema, secondaryRules } from "#contracts/lore.ts";
import { lorePositions } from "#contracts/lore-positions.ts";
import { promptRoles } from "#contracts/note.ts";
import type { JsonObject } from "../documents/json-object.ts";
import { asCount, asFlag, asNumber, asText, asWords } from "../documents/loose-values.ts";

/** How one of our fields is read from and written to an entry in World Info's terms. */
interface Field<Value> {
  /** `undefined` takes our default. */
  read(entry: JsonObject): Value | undefined;
  write(value: Value): JsonObject;
}

function named<Value>(
  name: string,
  read: (value: unknown) => Value | undefined,
  write: (value: Value) => unknown = (value) => value,
): Field<Value> {
  return { read: (entry) => read(entry[name]), write: (value) => ({ [name]: write(value) }) };
}

/** World Info numbers these in the order in which we list them. */
function numbered<Value>(name: string, values: readonly Value[]): Field<Value> {
  return named(
    name,
    (value) => values[asNumber(value) ?? 0],
    (value) => values.indexOf(value),
  );
}

const fields: { [Name in keyof LoreEntry]: Field<LoreEntry[Name]> } = {
  keys: named("key", asWords),
  secondaryKeys: named("keysecondary", asWords),
  title: named("comment", asText),
  content: named("content", asText),
  enabled: { read: (entry) => !asFlag(entry.disable), write: (enabled) => ({ disable: !enabled }) },
  constant: named("constant", asFlag),
  selective: named("selective", asFlag),
  secondaryRule: numbered("selectiveLogic", secondaryRules),
  scanDepth: named<number | null>("scanDepth", asCount),
  caseSensitive: named<boolean | null>("caseSensitive", asFlag),
  wholeWords: named<boolean | null>("matchWholeWords", asFlag),
  probability: {
    read: (entry) => (asFlag(entry.useProbability) === false ? 100 : asNumber(entry.probability, 0, 100)),
    write: (probability) => ({ probability, useProbability: true }),
  },
  order: named("order", asNumber),
  ignoreBudget: named("ignoreBudget", asFlag),
  position: numbered("position", lorePositions),
  depth: named("depth", asCount),
  role: numbered("role", promptRoles),
  outlet: named("outletName", asText),
  groups: named("group", asWords, (groups) => groups.join(", ")),
  groupWeight: named("groupWeight", (weight) => asNumber(weight, 0)),
  groupOverride: named("groupOverride", asFlag),
  groupScoring: named("useGroupScoring", asFlag, (scoring) => scoring || null),
  excludeRecursion: named("excludeRecursion", asFlag),
  preventRecursion: named("preventRecursion", asFlag),
  recursionLevel: named(
    "delayUntilRecursion",
    (level) => asCount(level) ?? Number(asFlag(level) ?? 0),
    (level) => (level > 1 ? level : level === 1),
  ),
  sticky: named("sticky", asCount),
  cooldown: named("cooldown", asCount),
  delay: named("delay", asCount),
};

const names = Object.keys(fields) as (keyof LoreEntry)[];

export function readEntryFields(worldInfo: JsonObject): LoreEntry {
  return loreEntrySchema.parse(Object.fromEntries(names.map((name) => [name, fields[name].read(worldInfo)])));
}

/** An entry in World Info's terms: the whole of it, or only where it differs from `before`. */
export function writeEntryFields(entry: LoreEntry, before?: LoreEntry): JsonObject {
  const write = <Name extends keyof LoreEntry>(name: Name) => fields[name].write(entry[name]);
  const changed = names.filter((name) => JSON.stringify(entry[name]) !== JSON.stringify(before?.[name]));
  return Object.assign({}, ...changed.map(write));
}
