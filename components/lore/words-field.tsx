import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { TextField } from "../ui/field.tsx";
import { isComposing } from "../ui/ime.ts";

interface WordsFieldProps {
  label: string;
  hint?: string;
  value: string[];
  onChange(words: string[]): void;
}

/** A list that grows by what is typed. Commas part words, except within a regex or a macro. */
export function WordsField({ value, onChange, ...labels }: WordsFieldProps) {
  const t = useTranslations("lore.words");
  const [typed, setTyped] = useState("");
  const addTyped = () => {
    const found =
      typed.match(/\s*\/(?:\\.|[^\\/])+\/[a-z]*\s*(?=[,，、]|$)|(?:\{\{.*?\}\}|[^,，、])+/g) ?? [];
    const words = found.map((word) => word.trim()).filter(Boolean);
    if (words.length > 0) onChange([...new Set([...value, ...words])]);
    setTyped("");
  };
  return (
    <div className="space-y-2">
      <TextField
        {...labels}
        placeholder={t("placeholder")}
        autoComplete="off"
        autoCapitalize="none"
        enterKeyHint="enter"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && addTyped()}
        onBlur={addTyped}
      />
      <ul className="flex flex-wrap gap-1.5 empty:hidden">
        {[...new Set(value)].map((word) => (
          <li key={word} className="flex max-w-full items-center rounded-2xl bg-tint ps-3 text-sm">
            <span className="wrap-anywhere py-1">{word}</span>
            <button
              type="button"
              aria-label={t("remove", { word })}
              className="grid size-7 shrink-0 place-items-center rounded-full text-muted hover:text-ink"
              onClick={() => onChange(value.filter((other) => other !== word))}
            >
              <X className="size-3.5" />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
