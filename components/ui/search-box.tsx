import type { ComponentProps } from "react";
import { limits } from "#contracts/limits.ts";
import { Input } from "./field.tsx";

type SearchBoxProps = Omit<ComponentProps<"input">, "onChange"> & {
  label: string;
  onChange(words: string): void;
};

export function SearchBox({ label, onChange, ...rest }: SearchBoxProps) {
  return (
    <Input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={limits.searchCharacters}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  );
}
