interface ChipsProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly (readonly [value: NoInfer<Value>, label: string])[];
  onChange(value: NoInfer<Value>): void;
}

/** One of a few views of a list. */
export function Chips<Value extends string>({ label, value, options, onChange }: ChipsProps<Value>) {
  return (
    <fieldset aria-label={label} className="flex min-w-0 flex-wrap gap-1.5">
      {options.map(([option, name]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="min-h-8 rounded-full border px-3 text-muted text-sm hover:text-ink aria-pressed:border-transparent aria-pressed:bg-tint aria-pressed:text-ink"
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
