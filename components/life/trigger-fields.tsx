import { useTranslations } from "next-intl";
import { type LifeScope, lifeLimits } from "#contracts/life.ts";
import { Chips } from "../ui/chips.tsx";
import { SelectField, TextField } from "../ui/field.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { durationUnits, unitMinutes } from "./durations.ts";
import type { TriggerDraft } from "./trigger-draft.ts";
import { WeekdayChips } from "./weekday-chips.tsx";

// An agent's own day has no user whose silence it could wait for.
const typesOf = {
  relationship: ["once", "weekly", "delay", "idle"],
  world: ["once", "weekly", "delay"],
} as const;

interface TriggerFieldsProps {
  scope: LifeScope;
  draft: TriggerDraft;
  onChange(draft: TriggerDraft): void;
}

export function TriggerFields({ scope, draft, onChange }: TriggerFieldsProps) {
  const t = useTranslations("life.form");
  const change = (more: Partial<TriggerDraft>) => onChange({ ...draft, ...more });
  const { type, days } = draft;
  return (
    <>
      <Chips
        label={t("when")}
        value={type}
        options={typesOf[scope].map((each) => [each, t(`types.${each}`)] as const)}
        onChange={(chosen) => change({ type: chosen })}
      />
      {type === "weekly" && (
        <WeekdayChips
          label={t("days")}
          chosen={days}
          onPress={(day) =>
            change({ days: days.includes(day) ? days.filter((other) => other !== day) : [...days, day] })
          }
        />
      )}
      <div className="grid items-end gap-3 min-[26rem]:grid-cols-2">
        {type === "once" && (
          <TextField
            label={t("date")}
            type="date"
            required
            value={draft.date}
            onChange={({ target }) => change({ date: target.value })}
          />
        )}
        {type === "once" || type === "weekly" ? (
          <TextField
            label={t("time")}
            type="time"
            required
            value={draft.time}
            onChange={({ target }) => change({ time: target.value })}
          />
        ) : (
          <>
            <NumberField
              label={t(type)}
              required
              min={1}
              max={(lifeLimits.daysAhead * unitMinutes.day) / unitMinutes[draft.unit]}
              step={1}
              value={draft.count}
              onChange={(count) => change({ count })}
            />
            <SelectField
              label={t("unit")}
              value={draft.unit}
              options={durationUnits.map((unit) => [unit, t(`units.${unit}`)])}
              onChange={(unit) => change({ unit })}
            />
          </>
        )}
      </div>
    </>
  );
}
