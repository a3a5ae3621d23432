"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { v7 as newId } from "uuid";
import type { Persona } from "#contracts/persona.ts";
import { useTRPC } from "../api/client.ts";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { PersonaForm } from "./persona-form.tsx";
import { Row, Rows, Section } from "./section.tsx";

const previewCharacters = 120;

export function PersonaSettings() {
  const t = useTranslations();
  const trpc = useTRPC();
  const { account } = useSession();
  const personas = useQuery(trpc.personas.list.queryOptions());
  const remove = useMutation(trpc.personas.delete.mutationOptions({ onSuccess: () => personas.refetch() }));
  const [editing, setEditing] = useState<{ persona: Persona; isNew: boolean }>();
  const add = () =>
    setEditing({
      isNew: true,
      persona: { id: newId(), name: account.name, description: "", isDefault: !personas.data?.length },
    });
  return (
    <Section title={t("personas.title")} lead={t("personas.lead")}>
      <ErrorNote error={remove.error ?? personas.error} />
      <Rows empty={t("personas.empty", { name: account.name })}>
        {personas.data?.map((persona) => (
          <Row
            key={persona.id}
            title={persona.isDefault ? t("personas.usual", { name: persona.name }) : persona.name}
            detail={
              persona.description.slice(0, previewCharacters) +
              (persona.description.length > previewCharacters ? "…" : "")
            }
          >
            <Button look="quiet" small onClick={() => setEditing({ persona, isNew: false })}>
              {t("common.edit")}
            </Button>
            <ConfirmButton
              label={t("common.remove")}
              question={t("personas.removeQuestion", { name: persona.name })}
              consequence={t("personas.removeHint", { name: account.name })}
              onConfirm={() => remove.mutate({ id: persona.id })}
            />
          </Row>
        ))}
      </Rows>
      <Button look="secondary" icon={Plus} onClick={add}>
        {t("personas.add")}
      </Button>
      {editing && (
        <Dialog
          title={editing.isNew ? t("personas.add") : editing.persona.name}
          onClose={() => setEditing(undefined)}
        >
          <PersonaForm
            seen={editing.persona}
            isNew={editing.isNew}
            onSaved={() => personas.refetch().then(() => setEditing(undefined))}
          />
        </Dialog>
      )}
    </Section>
  );
}
