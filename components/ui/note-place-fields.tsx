import { useTranslations } from "next-intl";
import type { Note } from "#contracts/note.ts";
import { promptRoles } from "#contracts/prompt-roles.ts";
import { SelectField } from "./field.tsx";
import { NumberField } from "./number-field.tsx";

/** Where in the history a note stands, and in whose voice. */
export function NotePlaceFields({ note, onChange }: { note: Note; onChange(changes: Partial<Note>): void }) {
  const t = useTranslations("notePlace");
  return (
    <>
      <NumberField
        label={t("depth")}
        required
        min={0}
        max={10_000}
        step={1}
        value={note.depth}
        onChange={(depth = 0) => onChange({ depth })}
      />
      <SelectField
        label={t("role")}
        value={note.role}
        options={promptRoles.map((role) => [role, t(`roles.${role}`)] as const)}
        onChange={(role) => onChange({ role })}
      />
    </>
  );
}
