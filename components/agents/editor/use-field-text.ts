import { useFormatter, useTranslations } from "next-intl";
import { isContract, type SoulValue, textOf } from "#contracts/soul-fields.ts";
import { useFieldName } from "./use-field-name.ts";

/** A field's value as a person reads it. A growth contract is a sentence in their language. */
export function useFieldText(): (value: SoulValue | undefined) => string {
  const t = useTranslations("growth");
  const format = useFormatter();
  const nameOf = useFieldName();
  return (value) => {
    if (!isContract(value)) return textOf(value);
    const { traits, words, everyDays: days } = value;
    return traits.length === 0
      ? t("off")
      : t("summary", { traits: format.list(traits.map(nameOf)), words, days });
  };
}
