import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { toast } from "sonner";
import { v5 as idFrom, v7 as newId } from "uuid";
import type { Soul } from "#contracts/soul.ts";
import { changedFields, fieldsOf } from "#contracts/soul-fields.ts";
import { api } from "../../api/client.ts";
import { useNavigate } from "../../shell/navigation.tsx";
import { Button } from "../../ui/button.tsx";
import { Form } from "../../ui/form.tsx";
import { useRefreshAgents } from "../use-agent-change.ts";
import { BackToGallery } from "./back-to-gallery.tsx";
import { IdeaForm } from "./idea-form.tsx";
import { SaveBar } from "./save-bar.tsx";
import { SoulForm } from "./soul-form.tsx";
import { useSoulDraft } from "./use-soul-draft.ts";

const blank: Soul = {
  name: "",
  nickname: "",
  tagline: "",
  description: "",
  values: "",
  manner: "",
  voice: "",
  scenario: "",
  exampleDialogue: "",
  greetings: [""],
  conversationStarters: [],
  instructions: "",
  finalInstructions: "",
  note: { text: "", depth: 4, role: "system" },
  tags: [],
  creator: "",
  creatorNotes: "",
};

export function NewAgent() {
  const t = useTranslations("editor");
  const draft = useSoulDraft("new", blank);
  const navigate = useNavigate();
  const refresh = useRefreshAgents();
  const [visit] = useState(() => newId());
  const create = useMutation({
    // Trying the same text again after a lost answer makes no twin.
    mutationFn: (soul: Soul) => api.agents.create.mutate({ id: idFrom(JSON.stringify(soul), visit), soul }),
    onSuccess({ handle }) {
      draft.discard();
      void refresh();
      navigate(`/agents/${handle}`);
    },
  });

  function fillIn(soul: Soul): void {
    const drafted = fieldsOf(soul);
    const written = changedFields(draft.saved, drafted);
    const show = (fields: typeof drafted) => {
      for (const path of written) draft.set(path, fields[path] ?? "");
    };
    show(drafted);
    toast(t("idea.drafted"), {
      duration: 10_000,
      action: { label: t("undo"), onClick: () => show(draft.fields) },
    });
  }

  return (
    <div className="relative min-w-0 flex-1 scroll-pb-24 overflow-y-auto [scrollbar-gutter:stable]">
      <div className="mx-auto max-w-2xl space-y-7 px-4 pt-3 md:px-8 md:pt-6">
        <header className="space-y-3">
          <BackToGallery />
          <h1 className="font-serif text-3xl">{t("newTitle")}</h1>
        </header>
        <IdeaForm onDrafted={fillIn} />
        <Form className="space-y-8" onSubmit={() => create.mutate(draft.soul())}>
          <SoulForm draft={draft} />
          <SaveBar draft={draft} status={t("startsPrivate")} error={create.error}>
            <Button type="submit" busy={create.isPending}>
              {t("create")}
            </Button>
          </SaveBar>
        </Form>
      </div>
    </div>
  );
}
