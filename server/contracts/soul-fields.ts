import type { GrowthContract, TraitChange } from "./growth.ts";
import { inLocale, type Locale, locales } from "./locale.ts";
import type { Routine } from "./routine.ts";
import type { Soul, SoulText } from "./soul.ts";

/** A Soul in one language. A translation with no routine of its own has the original's. */
export function soulIn(soul: Soul, locale: Locale): SoulText {
  const text = inLocale<SoulText>(soul, locale);
  return text.routine?.entries.length || !soul.routine ? text : { ...text, routine: soul.routine };
}

export type SoulValue = NonNullable<Soul[Exclude<keyof Soul, "translations">]>;

/** A Soul as the fields that are edited, merged and compared one by one. A translation's are like `zh-CN.voice`. */
export type SoulFields = Record<string, SoulValue>;

export function fieldsOf({ translations, ...own }: Soul): SoulFields {
  const translated = Object.entries(translations ?? {}).flatMap(([locale, text]) =>
    Object.entries(text).map(([field, value]) => [`${locale}.${field}`, value] as const),
  );
  return { ...own, ...Object.fromEntries(translated) };
}

export function soulOf(fields: Partial<SoulFields>): Soul {
  const written = (locale?: Locale) =>
    Object.entries(fields).flatMap(([path, value]) => {
      const parts = partsOf(path);
      return parts.locale === locale && value !== undefined ? [[parts.field, value]] : [];
    });
  const translations = locales
    .filter((locale) => written(locale).length > 0)
    .map((locale) => [locale, Object.fromEntries(written(locale))]);
  const own = Object.fromEntries(written());
  return translations.length > 0 ? { ...own, translations: Object.fromEntries(translations) } : own;
}

export function partsOf(path: string) {
  const [field, locale] = path.split(".").reverse();
  return { field: field as Exclude<keyof Soul, "translations">, locale: locale as Locale | undefined };
}

export const isContract = (value: SoulValue | undefined): value is GrowthContract =>
  typeof value === "object" && "traits" in value;

export const isRoutine = (value: SoulValue | undefined): value is Routine =>
  typeof value === "object" && "clock" in value;

/** Postgres reorders an object's keys, so they are put back in one order. */
const inKeyOrder = (_key: string, value: unknown) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** A contract with no traits is as none, and so is a routine with no entries. */
function spell(value: SoulValue | undefined): string | undefined {
  if (isContract(value) && value.traits.length === 0) return undefined;
  if (isRoutine(value) && value.entries.length === 0) return undefined;
  return JSON.stringify(value, inKeyOrder);
}

export function isSameValue(one: SoulValue | undefined, other: SoulValue | undefined): boolean {
  return one === other || spell(one) === spell(other);
}

export function changedFields(before: SoulFields, after: SoulFields): string[] {
  return Object.keys({ ...before, ...after }).filter((path) => !isSameValue(before[path], after[path]));
}

/** Lays one editor's changes over another's. Where both changed a field, `merged` has mine and `conflicts` names it. */
export function mergeFields(base: SoulFields, mine: SoulFields, theirs: SoulFields) {
  const changed = changedFields(base, mine);
  const moved = new Set(changedFields(base, theirs));
  return {
    merged: soulOf({ ...theirs, ...Object.fromEntries(changed.map((path) => [path, mine[path]])) }),
    conflicts: changed.filter((path) => moved.has(path) && !isSameValue(mine[path], theirs[path])),
  };
}

/** Why a Soul cannot grow by these changes, if it cannot. */
export function growthFault(soul: Soul, changes: TraitChange[]): "traitFixed" | "traitMoved" | undefined {
  const fields = fieldsOf(soul);
  const traits: string[] = soul.growth?.traits ?? [];
  if (!changes.every(({ path }) => traits.includes(partsOf(path).field))) return "traitFixed";
  return changes.every(({ path, from }) => fields[path] === from) ? undefined : "traitMoved";
}

/** A field as a person reads it. */
export function textOf(value: SoulValue | undefined): string {
  if (value === undefined || typeof value === "string") return value ?? "";
  if (Array.isArray(value))
    return value.join(value.some((line) => line.length > 60) ? "\n\n* * *\n\n" : "\n");
  if (isContract(value)) return `${value.traits.join(", ")}\n(${value.words}, ${value.everyDays})`;
  if (isRoutine(value)) {
    const lines = value.entries.map(({ days, from, to, activity }) => `${from}–${to} ${activity} (${days})`);
    return lines.length > 0 ? [value.clock, ...lines].join("\n") : "";
  }
  return `${value.text}\n(${value.role}, ${value.depth})`;
}
