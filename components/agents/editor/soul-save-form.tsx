import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api, useTRPC } from "../../api/client.ts";
import { problemOf } from "../../api/problem.ts";
import { Button } from "../../ui/button.tsx";
import { Form } from "../../ui/form.tsx";
import { useRefreshAgents } from "../use-agent-change.ts";
import { ConflictDialog } from "./conflict-dialog.tsx";
import { SaveBar } from "./save-bar.tsx";
import type { AgentRecord } from "./soul-tab.tsx";
import type { SoulDraft } from "./use-soul-draft.ts";

interface SoulSaveFormProps {
  agent: AgentRecord;
  draft: SoulDraft;
  className: string;
  /** Makes it a form that ends: with a save, by discarding, or with nothing changed. */
  onDone?(): void;
  children: ReactNode;
}

/** Saves a draft as a version of the Soul, and asks about a field that was also saved somewhere else. */
export function SoulSaveForm({ agent, draft, className, onDone, children }: SoulSaveFormProps) {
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
      onDone?.();
      void refresh();
    },
    // The newer Soul shows the draft which of its fields are in conflict.
    onError: (error) => problemOf(error).code === "EDIT_CONFLICT" && refresh(),
  });

  const contested = conflict !== undefined && !save.isPending;
  return (
    <>
      <Form
        className={className}
        onSubmit={() => (contested ? setResolving(true) : save.mutate(draft))}
        onKeyDownCapture={(event) => {
          if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          if (!save.isPending) event.currentTarget.requestSubmit();
        }}
      >
        {children}
        <SaveBar
          draft={draft}
          status={contested ? t("conflict.status") : draft.unsaved ? t("unsaved") : t("savedAs", { version })}
          error={save.error && problemOf(save.error).code !== "EDIT_CONFLICT" && save.error}
          onLeave={onDone}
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
