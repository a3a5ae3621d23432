import { useFormatter, useTranslations } from "next-intl";
import { isContract, isRoutine, type SoulValue, textOf } from "#contracts/soul-fields.ts";
import { useRoutineWords } from "../../life/use-routine-words.ts";
import { useFieldName } from "./use-field-name.ts";

/** A field's value as a person reads it. A growth contract and a routine are worded in their language. */
export function useFieldText(): (value: SoulValue | undefined) => string {
  const t = useTranslations("growth");
  const format = useFormatter();
  const nameOf = useFieldName();
  const routineWords = useRoutineWords();
  return (value) => {
    if (isRoutine(value)) return routineWords.lines(value).join("\n");
    if (!isContract(value)) return textOf(value);
    const { traits, words, everyDays: days } = value;
    return traits.length === 0
      ? t("off")
      : t("summary", { traits: format.list(traits.map(nameOf)), words, days });
  };
}
