import type { ComponentProps } from "react";
import { isComposing } from "./ime.ts";

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & {
  onSubmit(typed: (name: string) => string, form: HTMLFormElement): void;
};

/** A form that the Enter which confirms an input method's text does not submit. */
export function Form({ onSubmit, className = "space-y-5", ...rest }: FormProps) {
  return (
    <form
      // If it is submitted before the scripts have loaded, a password must not end up in the address.
      method="post"
      className={className}
      onKeyDown={(event) => {
        if (event.key === "Enter" && isComposing(event)) event.preventDefault();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        onSubmit((name) => String(values.get(name) ?? ""), event.currentTarget);
      }}
      {...rest}
    />
  );
}
