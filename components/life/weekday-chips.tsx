import { weekdays } from "#contracts/hook.ts";
import { useRoutineWords } from "./use-routine-words.ts";

interface WeekdayChipsProps {
  label: string;
  chosen: number[];
  onPress(weekday: number): void;
}

/** A week in one row, however narrow the screen. */
export function WeekdayChips({ label, chosen, onPress }: WeekdayChipsProps) {
  const words = useRoutineWords();
  return (
    <fieldset aria-label={label} className="grid min-w-0 grid-cols-7 gap-1">
      {weekdays.map((day) => (
        <button
          key={day}
          type="button"
          title={words.day(day, "long")}
          aria-pressed={chosen.includes(day)}
          onClick={() => onPress(day)}
          className="min-h-9 whitespace-nowrap rounded-full border border-transparent text-muted text-xs hover:text-ink aria-pressed:border-accent/40 aria-pressed:bg-tint aria-pressed:font-medium aria-pressed:text-ink"
        >
          {words.day(day, "short")}
        </button>
      ))}
    </fieldset>
  );
}
