import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { type ApiOutputs, api, useTRPC } from "../../api/client.ts";
import { problemOf } from "../../api/problem.ts";
import { Button } from "../../ui/button.tsx";
import { Form } from "../../ui/form.tsx";
import { useRefreshAgents } from "../use-agent-change.ts";
import { ConflictDialog } from "./conflict-dialog.tsx";
import { GrowthSection } from "./growth-section.tsx";
import { SaveBar } from "./save-bar.tsx";
import { SoulForm } from "./soul-form.tsx";
import type { SoulDraft } from "./use-soul-draft.ts";

export type AgentRecord = ApiOutputs["agents"]["read"];

export function SoulTab({ agent, draft }: { agent: AgentRecord; draft: SoulDraft }) {
  const t = useTranslations("editor");
  const { view, version } = agent;
  const queryKey = useTRPC().agents.read.queryKey({ handle: view.handle, locale: useLocale() });
  const queryClient = useQueryClient();
  const refresh = useRefreshAgents();
  const [resolving, setResolving] = useState(false);
  const [conflict] = draft.conflicts;
  if (resolving && !conflict) setResolving(false);

  const save = useMutation({
    mutationFn: (sent: SoulDraft) =>
      api.agents.revise.mutate({ agentId: view.id, baseVersion: version, soul: sent.soul() }),
    onSuccess(stored, sent) {
      queryClient.setQueryData(queryKey, (agent) =>
        agent && agent.version <= stored.version ? { ...agent, ...stored } : agent,
      );
      sent.markSaved(stored.soul);
      void refresh();
    },
    // The newer Soul shows the draft which of its fields are in conflict.
    onError: (error) => problemOf(error).code === "EDIT_CONFLICT" && refresh(),
  });

  if (!view.mayEdit) {
    return (
      <div className="space-y-6 pb-12">
        <p className="rounded-2xl bg-tint p-3.5 text-sm">{t("readOnly", { name: view.name })}</p>
        <SoulForm draft={draft} readOnly />
      </div>
    );
  }
  const contested = conflict !== undefined && !save.isPending;
  return (
    <>
      <Form
        className="space-y-8"
        onSubmit={() => (contested ? setResolving(true) : save.mutate(draft))}
        onKeyDownCapture={(event) => {
          if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          if (!save.isPending) event.currentTarget.requestSubmit();
        }}
      >
        <SoulForm draft={draft} />
        <GrowthSection agent={agent} draft={draft} />
        <SaveBar
          draft={draft}
          status={contested ? t("conflict.status") : draft.unsaved ? t("unsaved") : t("savedAs", { version })}
          error={save.error && problemOf(save.error).code !== "EDIT_CONFLICT" && save.error}
        >
          <Button type="submit" busy={save.isPending} disabled={!draft.unsaved}>
            {t(contested ? "conflict.compare" : "save")}
          </Button>
        </SaveBar>
      </Form>
      {resolving && conflict && (
        <ConflictDialog draft={draft} path={conflict} onClose={() => setResolving(false)} />
      )}
    </>
  );
}
