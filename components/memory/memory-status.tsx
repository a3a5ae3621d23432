import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";
import { useRefreshMemories } from "./use-refresh-memories.ts";

// Fewer than this wait only for a pause in the talk.
const backlog = 40;

/** Says when recall is not at its best, and how far learning has come. Otherwise it shows nothing. */
export function MemoryStatus() {
  const t = useTranslations("memory");
  const trpc = useTRPC();
  const { data } = useQuery(
    trpc.memory.status.queryOptions(undefined, {
      refetchInterval: ({ state: { data } }) =>
        data && (data.progress !== null || data.learning.messagesLeft > 0) ? 2000 : false,
    }),
  );
  const cancel = useMutation(trpc.memory.cancelLearning.mutationOptions({ onSettled: useRefreshMemories() }));
  const { messagesLeft = 0, unreviewed = 0 } = data?.learning ?? {};
  const left = messagesLeft || (unreviewed > backlog ? unreviewed : 0);
  const [most, setMost] = useState(left);
  if (left > most) setMost(left);
  if (!data || (data.recall === "full" && left === 0)) return null;
  const doing = t(messagesLeft ? "learning.reading" : "learning.drawing", { count: left });
  return (
    <div className="space-y-2 text-muted text-sm">
      {left > 0 && (
        <>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <p>{doing}</p>
            <Button look="secondary" small busy={cancel.isPending} onClick={() => cancel.mutate()}>
              {t("learning.stop")}
            </Button>
          </div>
          <ProgressBar label={doing} done={most - left} total={most} />
        </>
      )}
      {data.recall !== "full" && (
        <p>
          {t(
            `recall.${data.recall === "wordsOnly" && data.progress !== null ? "gettingReady" : data.recall}`,
          )}
        </p>
      )}
      {data.progress !== null && <ProgressBar label={t("recall.progress")} done={data.progress} total={1} />}
    </div>
  );
}
