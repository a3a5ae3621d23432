import { useTranslations } from "next-intl";
import { partsOf } from "#contracts/soul-fields.ts";

/** A field of a Soul in plain words, with its language if it belongs to a translation. */
export function useFieldName(): (path: string) => string {
  const t = useTranslations("editor");
  return (path) => {
    const { field, locale } = partsOf(path);
    const name = t(`fields.${field}.label`);
    return locale ? t("translatedField", { name, language: t(`languages.${locale}`) }) : name;
  };
}
