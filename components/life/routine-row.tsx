import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { weekdays } from "#contracts/hook.ts";
import { activityCharacters, type RoutineEntry } from "#contracts/routine.ts";
import { IconButton } from "../ui/button.tsx";
import { Input } from "../ui/field.tsx";
import { WeekdayChips } from "./weekday-chips.tsx";

interface RoutineRowProps {
  number: number;
  entry: RoutineEntry;
  onChange(changes: Partial<RoutineEntry>): void;
  onRemove(): void;
}

export function RoutineRow({ number, entry, onChange, onRemove }: RoutineRowProps) {
  const t = useTranslations("routine");
  const time = (field: "from" | "to") => (
    <Input
      type="time"
      required
      aria-label={t(field)}
      className="px-2.5!"
      value={entry[field]}
      onChange={(event) => onChange({ [field]: event.target.value })}
    />
  );
  function toggle(day: number): void {
    const days = weekdays.filter((each) => entry.days.includes(each) !== (each === day));
    if (days.length > 0) onChange({ days });
  }
  return (
    <li className="@container p-3">
      <fieldset
        aria-label={t("stretch", { number })}
        className="grid min-w-0 @lg:grid-cols-2 items-center gap-2"
      >
        <div className="col-span-full flex items-center gap-1">
          <Input
            required
            pattern=".*\S.*"
            dir="auto"
            autoComplete="off"
            // Only a row that was just added is blank.
            autoFocus={entry.activity === ""}
            maxLength={activityCharacters}
            aria-label={t("activity")}
            placeholder={t("example")}
            value={entry.activity}
            onChange={(event) => onChange({ activity: event.target.value })}
          />
          <IconButton small icon={Trash2} label={t("remove", { number })} onClick={onRemove} />
        </div>
        <div className="flex min-w-0 items-center gap-1.5">
          {time("from")}
          <span aria-hidden className="text-muted">
            –
          </span>
          {time("to")}
        </div>
        <WeekdayChips label={t("days")} chosen={entry.days} onPress={toggle} />
      </fieldset>
    </li>
  );
}
