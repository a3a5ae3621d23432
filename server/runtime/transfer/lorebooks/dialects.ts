import { type JsonObject, setValueAt, valueAt } from "../documents/json-object.ts";
import { asFlag, asText } from "../documents/loose-values.ts";

/** A place in a file's entry that holds the World Info field `name`. */
interface Slot {
  name: string;
  path: string;
  read?(value: unknown): unknown;
  write?(value: unknown): unknown;
  /** A second home for the value, which is kept up to date but never made. */
  spare?: true;
}

const slots = (paths: Record<string, string>): Slot[] =>
  Object.entries(paths).map(([name, path]) => ({ name, path }));
const alike = (names: string, pathOf = (name: string) => name): Slot[] =>
  names.split(/\s+/).map((name) => ({ name, path: pathOf(name) }));
const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const enabled: Slot = {
  name: "disable",
  path: "enabled",
  read: (value) => asFlag(value) === false,
  write: (disable) => !disable,
};

const characterBook: Slot[] = [
  ...slots({ uid: "id", key: "keys", keysecondary: "secondary_keys", order: "insertion_order" }),
  ...alike("content comment constant selective"),
  enabled,
  ...alike(
    `position selectiveLogic useProbability probability depth role group sticky cooldown delay vectorized
    triggers`,
    (name) => `extensions.${name}`,
  ),
  ...alike(
    `scanDepth caseSensitive matchWholeWords useGroupScoring groupWeight groupOverride excludeRecursion
    preventRecursion delayUntilRecursion ignoreBudget outletName displayIndex automationId
    matchPersonaDescription matchCharacterDescription matchCharacterPersonality matchCharacterDepthPrompt
    matchScenario matchCreatorNotes`,
    (name) => `extensions.${snakeCase(name)}`,
  ),
  {
    name: "position",
    path: "position",
    read: (position) => (asText(position).toLowerCase() === "before_char" ? 0 : 1),
    write: (position) => (position === 0 ? "before_char" : "after_char"),
  },
  { name: "comment", path: "name", spare: true },
  { name: "caseSensitive", path: "case_sensitive", spare: true, write: (value) => value ?? undefined },
];

const worldInfo = [...new Set(characterBook.map(({ name }) => name))].map((name) => ({ name, path: name }));

/** Where each kind of book keeps an entry's fields, and what a missing one means if not World Info's default. */
const dialects = {
  worldInfo: { slots: worldInfo, missing: {} },
  characterBook: { slots: characterBook, missing: { position: 1, selective: false } },
  risu: {
    slots: [
      ...alike("key content comment selective"),
      ...slots({
        keysecondary: "secondkey",
        order: "insertorder",
        constant: "alwaysActive",
        probability: "activationPercent",
      }),
    ],
    missing: { selective: false },
  },
  agnai: {
    slots: [...slots({ key: "keywords", content: "entry", comment: "name", order: "weight" }), enabled],
    missing: {},
  },
  novelAi: {
    slots: [
      ...slots({
        key: "keys",
        content: "text",
        comment: "displayName",
        order: "contextConfig.budgetPriority",
        constant: "forceActivation",
      }),
      enabled,
    ],
    missing: {},
  },
} satisfies Record<string, { slots: Slot[]; missing: JsonObject }>;

export type Dialect = keyof typeof dialects;
export type WrittenDialect = "worldInfo" | "characterBook";

export const entryPaths = Object.values(dialects).flatMap(({ slots }) => slots.map(({ path }) => path));

const slotsOf = (dialect: Dialect): Slot[] => dialects[dialect].slots;

/** What an entry says, under World Info's names. The first slot that holds a value wins. */
export function toWorldInfo(entry: JsonObject, dialect: Dialect): JsonObject {
  const said: JsonObject = {};
  for (const { name, path, read } of slotsOf(dialect)) {
    const value = valueAt(entry, path);
    if (value === undefined || value === null || value === "") continue;
    said[name] ??= read ? read(value) : value;
  }
  return { ...dialects[dialect].missing, ...said };
}

/** What an entry says that its dialect has no meaning for. */
export function unknownFields(entry: JsonObject, dialect: Dialect): JsonObject {
  const unknown = { ...entry };
  for (const { path } of slotsOf(dialect)) setValueAt(unknown, path, undefined);
  return unknown;
}

/** Some sites write each entry in both dialects at once, so a change also goes to the other's slots. */
export function layOver(entry: JsonObject, dialect: WrittenDialect, changes: JsonObject): JsonObject {
  const changed = { ...entry };
  const put = ({ name, path, write }: Slot) =>
    setValueAt(changed, path, write ? write(changes[name]) : changes[name]);
  for (const slot of [...worldInfo, ...characterBook]) {
    if (slot.name in changes && valueAt(entry, slot.path) !== undefined) put(slot);
  }
  for (const slot of slotsOf(dialect)) if (slot.name in changes && !slot.spare) put(slot);
  return changed;
}
