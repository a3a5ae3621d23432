import type { Locale } from "#contracts/locale.ts";

/** Holds the language that a visitor picked before having an account. */
export const localeCookie = "wayfolk-locale";

/** Each language's name for itself, which is never translated. */
export const languageNames: Record<Locale, string> = { en: "English", "zh-CN": "简体中文" };
