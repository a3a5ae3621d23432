import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

// 16 px, below which iOS zooms the page on focus.
const control =
  "w-full min-w-0 rounded-xl border border-edge bg-card px-3.5 text-base focus-visible:outline-offset-0";

interface Labelled {
  label: string;
  hint?: string;
}

type Describe = (ids: { id: string; "aria-describedby": string | undefined }) => ReactNode;

function Field({ label, hint, action, children }: Labelled & { action?: ReactNode; children: Describe }) {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium text-sm">
        {label}
      </label>
      <div className="flex gap-2">
        {children({ id, "aria-describedby": hint && `${id}-hint` })}
        {action}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-sm">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input className={clsx(control, "h-11 read-only:text-muted", className)} {...rest} />;
}

export function TextField({
  label,
  hint,
  action,
  ...rest
}: Labelled & { action?: ReactNode } & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint} action={action}>
      {(ids) => <Input {...ids} {...rest} />}
    </Field>
  );
}

/** Grows with its text, where the browser can do that. */
export function TextAreaField({ label, hint, className, ...rest }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <textarea
          rows={4}
          className={clsx(control, "field-sizing-content max-h-[60dvh] min-h-24 py-2.5", className)}
          {...ids}
          {...rest}
        />
      )}
    </Field>
  );
}

type SelectProps<Value extends string> = Omit<ComponentProps<"select">, "value" | "onChange"> & {
  value: Value;
  options: readonly (readonly [value: NoInfer<Value>, label: string])[];
  onChange(value: NoInfer<Value>): void;
  small?: boolean;
};

export function Select<Value extends string>({
  options,
  onChange,
  small,
  className,
  ...rest
}: SelectProps<Value>) {
  return (
    <span className={clsx("relative flex min-w-0 items-center", className ?? "w-full")}>
      <select
        className={clsx(control, "appearance-none truncate pe-9", small ? "h-9 sm:text-sm" : "h-11")}
        onChange={(event) => onChange(event.target.value as Value)}
        {...rest}
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute end-3 size-4 text-muted" />
    </span>
  );
}

export function SelectField<Value extends string>({
  label,
  hint,
  action,
  ...rest
}: Labelled & { action?: ReactNode } & SelectProps<Value>) {
  return (
    <Field label={label} hint={hint} action={action}>
      {(ids) => <Select {...ids} {...rest} />}
    </Field>
  );
}

export function CheckField({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return (
    <label className="flex gap-3 text-sm">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...rest} />
      <span>
        <span className="block font-medium">{label}</span>
        <span className="text-muted">{hint}</span>
      </span>
    </label>
  );
}
