import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { Persona, PersonaFields } from "#contracts/persona.ts";
import { api } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { CheckField, TextAreaField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

interface PersonaFormProps {
  /** The persona as it was when the form was opened. */
  seen: Persona;
  isNew: boolean;
  onSaved(): unknown;
}

export function PersonaForm({ seen, isNew, onSaved }: PersonaFormProps) {
  const t = useTranslations();
  const [changes, setChanges] = useState<Partial<PersonaFields>>({});
  const persona = { ...seen, ...changes };
  const save = useMutation({
    mutationFn: () =>
      isNew
        ? api.personas.create.mutate(persona)
        : api.personas.update.mutate({ id: seen.id, changes, seen: { ...seen } }),
    onSuccess: onSaved,
  });
  return (
    <Form onSubmit={() => save.mutate()}>
      <TextField
        label={t("personas.name")}
        value={persona.name}
        maxLength={64}
        required
        onChange={({ target }) => setChanges({ ...changes, name: target.value })}
      />
      <TextAreaField
        label={t("personas.description")}
        hint={t("personas.descriptionHint")}
        value={persona.description}
        onChange={({ target }) => setChanges({ ...changes, description: target.value })}
      />
      <CheckField
        label={t("personas.isDefault")}
        checked={persona.isDefault}
        onChange={({ target }) => setChanges({ ...changes, isDefault: target.checked })}
      />
      <ErrorNote error={save.error} />
      <div className="flex justify-end">
        <Button type="submit" busy={save.isPending}>
          {t("common.save")}
        </Button>
      </div>
    </Form>
  );
}
