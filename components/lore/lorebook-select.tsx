import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { SelectField } from "../ui/field.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { useBookOptions } from "./use-book-options.ts";

interface LorebookSelectProps {
  value: string | null;
  onChange(bookId: string | null): void;
}

/** Chooses the lorebook of one conversation. */
export function LorebookSelect({ value, onChange }: LorebookSelectProps) {
  const t = useTranslations("lore.select");
  const books = useQuery(useTRPC().lore.list.queryOptions());
  const options = useBookOptions(books.data ?? []);
  return (
    <>
      <SelectField
        label={t("label")}
        hint={t("hint")}
        value={value ?? ""}
        disabled={!books.data}
        options={[["", t("none")], ...options]}
        onChange={(bookId) => onChange(bookId || null)}
      />
      <ErrorNote error={books.error} />
    </>
  );
}
