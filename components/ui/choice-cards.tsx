import type { LucideIcon } from "lucide-react";
import { useId } from "react";

interface ChoiceCardsProps<Value extends string> {
  legend: string;
  choices: { value: Value; name: string; icon: LucideIcon }[];
  chosen: Value;
  onChoose(value: NoInfer<Value>): void;
}

/** Radio buttons drawn as a row of cards. */
export function ChoiceCards<Value extends string>({
  legend,
  choices,
  chosen,
  onChoose,
}: ChoiceCardsProps<Value>) {
  const group = useId();
  return (
    <fieldset className="grid auto-cols-fr grid-flow-col gap-2">
      <legend className="sr-only">{legend}</legend>
      {choices.map(({ value, name, icon: Icon }) => (
        <label
          key={value}
          className="relative flex flex-col items-center gap-1.5 rounded-2xl border border-edge bg-card px-1 py-3.5 text-center font-medium text-sm outline-accent outline-offset-2 has-checked:border-accent has-checked:bg-tint has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={group}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            checked={chosen === value}
            onChange={() => onChoose(value)}
          />
          <Icon className="size-5 text-accent" />
          {name}
        </label>
      ))}
    </fieldset>
  );
}
