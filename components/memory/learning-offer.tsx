import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import type { Learnable } from "#contracts/memory.ts";
import { api, useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { CheckField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { MemoryStatus } from "./memory-status.tsx";
import { useRefreshMemories } from "./use-refresh-memories.ts";

/** It is not counted again with every change, because that reads all of the user's chats. */
function useLearnable() {
  return useQuery({ queryKey: [["learnable"]], queryFn: () => api.memory.learnable.query(), gcTime: 0 });
}

function LearningForm({ learnable, onStarted }: { learnable: Learnable; onStarted(): unknown }) {
  const t = useTranslations("memory.learning");
  const refresh = useRefreshMemories();
  const learn = useMutation(
    useTRPC().memory.learn.mutationOptions({ onSuccess: () => refresh().then(onStarted) }),
  );
  const cost = t("factsHint", { tokens: learnable.factTokens });
  const onlyFacts = learnable.messages === 0;
  return (
    <Form
      className="space-y-4 text-sm"
      onSubmit={(typed) => learn.mutate({ facts: onlyFacts || typed("facts") !== "" })}
    >
      <p>
        {onlyFacts ? `${t("unmined", { count: learnable.unmined })} ${cost}` : t("lead", { ...learnable })}
      </p>
      {learnable.stories > 0 && <p>{t("stories", { count: learnable.stories })}</p>}
      {!onlyFacts && <CheckField name="facts" label={t("facts")} hint={cost} />}
      <ErrorNote error={learn.error} />
      <Button type="submit" small busy={learn.isPending}>
        {t(onlyFacts ? "drawFacts" : "start")}
      </Button>
    </Form>
  );
}

export function LearningOffer() {
  const t = useTranslations("memory.learning");
  const { data, refetch } = useLearnable();
  if (!data?.messages && !data?.unmined) return null;
  return (
    <section className="space-y-2 rounded-2xl border bg-card p-4">
      <h2 className="font-medium">{t("title")}</h2>
      <LearningForm learnable={data} onStarted={refetch} />
    </section>
  );
}

/** Follows the consent in a chat. With nothing to learn, it only says that memory is on. */
export function LearningDialog({ onClose }: { onClose(): void }) {
  const t = useTranslations("memory");
  const { data } = useLearnable();
  const [started, setStarted] = useState(false);
  const status = useQuery(useTRPC().memory.status.queryOptions()).data;
  const isEmpty = data?.messages === 0;
  useEffect(() => {
    if (!isEmpty) return;
    toast(t("isOn"), { id: "memory-on" });
    onClose();
  }, [isEmpty, onClose, t]);
  if (!data || isEmpty) return null;
  return (
    <Dialog title={t("learning.title")} onClose={onClose}>
      {started ? (
        <div className="space-y-4">
          <p className="text-sm">{t(status?.learning.messagesLeft ? "learning.goesOn" : "learning.done")}</p>
          <MemoryStatus />
          <Button small autoFocus onClick={onClose}>
            {t("learning.back")}
          </Button>
        </div>
      ) : (
        <LearningForm learnable={data} onStarted={() => setStarted(true)} />
      )}
    </Dialog>
  );
}
