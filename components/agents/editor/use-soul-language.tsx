import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { type Locale, locales } from "#contracts/locale.ts";
import type { Soul, SoulText } from "#contracts/soul.ts";
import { SelectField } from "../../ui/field.tsx";

/** Which of a Soul's texts is on screen: a translation, at first the reader's, or with no `language` the original. */
export function useSoulLanguage(soul: Soul) {
  const t = useTranslations("editor");
  const translated = locales.filter((locale) => soul.translations?.[locale]);
  const [wanted, setWanted] = useState<Locale | "">(useLocale());
  const language = translated.find((locale) => locale === wanted);
  return {
    language,
    pathOf: (field: keyof SoulText) => (language ? `${language}.${field}` : field),
    chooser: translated.length > 0 && (
      <SelectField<Locale | "">
        label={t("language")}
        hint={t("languageHint")}
        value={language ?? ""}
        options={[["", t("original")], ...translated.map((each) => [each, t(`languages.${each}`)] as const)]}
        onChange={setWanted}
      />
    ),
  };
}
