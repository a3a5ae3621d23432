import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { useRefreshMemories } from "./use-refresh-memories.ts";

/** Both versions of a record, of which one is to stay. */
export function ConflictChooser({ id, by }: { id: string; by: "memory" | "governance" }) {
  const t = useTranslations("memory.conflict");
  const router = useTRPC()[by];
  const resolve = useMutation(router.resolveConflict.mutationOptions({ onSettled: useRefreshMemories() }));
  const enabled = resolve.isIdle || resolve.isError;
  const conflict = useQuery(router.conflict.queryOptions({ id }, { gcTime: 0, enabled }));
  const { data } = conflict;
  return (
    <section className="space-y-3 rounded-2xl bg-danger-tint p-4 text-sm">
      <h3 className="font-medium">{t("title")}</h3>
      <p>{t("lead")}</p>
      <LoadProblem query={conflict} />
      {data &&
        (["ours", "theirs"] as const).map((keep) => (
          <div key={keep} className="flex flex-wrap items-center gap-3 rounded-xl bg-card p-3">
            <p className="wrap-anywhere min-w-40 flex-1 whitespace-pre-wrap">{data[keep]}</p>
            <Button
              look="secondary"
              small
              disabled={resolve.isPending}
              onClick={() => resolve.mutate({ id, keep, stamp: data.stamp })}
            >
              {t(keep)}
            </Button>
          </div>
        ))}
      <ErrorNote error={resolve.error} />
    </section>
  );
}
