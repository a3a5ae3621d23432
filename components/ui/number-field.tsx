import { useState } from "react";
import { TextField } from "./field.tsx";

export interface NumberRange {
  min: number;
  max: number;
  step: number | "any";
}

interface NumberFieldProps extends NumberRange {
  label: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
  value: number | undefined;
  onChange(value: number | undefined): void;
}

export function NumberField({ value, onChange, ...rest }: NumberFieldProps) {
  // While it has the focus it shows what was typed, which may be on its way to a number, like "0." or "-".
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      {...rest}
      type="number"
      value={typed ?? value ?? ""}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value === "" ? undefined : target.valueAsNumber);
      }}
    />
  );
}
