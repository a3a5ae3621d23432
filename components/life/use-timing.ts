import { useFormatter, useTranslations } from "next-intl";
import type { HookView } from "#contracts/hook.ts";
import { inLargestUnit } from "./durations.ts";
import { useRoutineWords } from "./use-routine-words.ts";
import { useWhen } from "./use-when.ts";

/** Says when a plan falls due, as a phrase that starts in lower case. */
export function useTiming(): (hook: HookView) => string {
  const t = useTranslations("life.timing");
  const format = useFormatter();
  const when = useWhen();
  const words = useRoutineWords();
  return ({ trigger, dueAt }) => {
    switch (trigger.type) {
      case "once":
      case "delay":
        return when.at(dueAt);
      case "weekly": {
        const time = when.time(dueAt);
        if (trigger.days.length === 7) return t("daily", { time });
        return t("weekly", {
          days: format.list(
            trigger.days.map((day) => words.day(day, "short")),
            { style: "narrow" },
          ),
          time,
        });
      }
      case "idle": {
        const { count, unit } = inLargestUnit(trigger.minutes);
        return t("idle", { duration: format.number(count, { style: "unit", unit, unitDisplay: "long" }) });
      }
      case "chatEnded":
        return t("chatEnded");
    }
  };
}
