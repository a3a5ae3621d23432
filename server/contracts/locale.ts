export const locales = ["en", "zh-CN"] as const;
export type Locale = (typeof locales)[number];

/** Authored content is written in one language, and may carry the same fields in others. */
export function inLocale<Text extends object>(
  content: Text & { translations?: Partial<Record<Locale, Text>> },
  locale: Locale,
): Text {
  return content.translations?.[locale] ?? content;
}
