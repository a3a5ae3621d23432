import type { ChangeEvent } from "react";
import type { Autosave } from "./use-autosave.ts";

type FieldsOf<Fields, Value> = {
  [Field in keyof Fields]: Value extends Fields[Field] ? Field : never;
}[keyof Fields];

const wholeNumbers = { min: 0, max: 1_000_000, step: 1 };

/** The props that tie each kind of control to one field of a form that saves itself. */
export function bindFields<Fields extends object>({ values, set }: Autosave<Fields>) {
  const put = (field: keyof Fields, value: unknown) => set(field, value as Fields[typeof field]);
  const number = (
    field: keyof Fields,
    { min, max, step }: { min: number; max: number; step: number | "any" },
    canBeEmpty: boolean,
  ) => ({
    min,
    max,
    step,
    value: (values[field] as number | null) ?? undefined,
    // A number that is still being typed, or is out of range, is not saved.
    onChange(value: number | undefined) {
      const fits =
        value !== undefined && value >= min && value <= max && (step === "any" || Number.isInteger(value));
      if (fits || (value === undefined && canBeEmpty)) put(field, value ?? null);
    },
  });
  return {
    value: <Field extends keyof Fields>(field: Field) => ({
      value: values[field],
      onChange: (value: Fields[Field]) => set(field, value),
    }),
    text: (field: FieldsOf<Fields, string>) => ({
      value: String(values[field]),
      onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
        put(field, event.target.value),
    }),
    check: (field: FieldsOf<Fields, boolean>) => ({
      checked: values[field] === true,
      onChange: (event: ChangeEvent<HTMLInputElement>) => put(field, event.target.checked),
    }),
    number: (field: FieldsOf<Fields, number>, range: Parameters<typeof number>[1] = wholeNumbers) =>
      number(field, range, false),
    optionalNumber: (field: FieldsOf<Fields, number | null>) => number(field, wholeNumbers, true),
  };
}
