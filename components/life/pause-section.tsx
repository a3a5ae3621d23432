import { useMutation, useQuery } from "@tanstack/react-query";
import { Pause, Play } from "lucide-react";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";

/** The admin's one switch for all Life. Anyone else sees it only while it is thrown. */
export function PauseSection() {
  const t = useTranslations("life.pause");
  const trpc = useTRPC();
  const isAdmin = useSession().account.role === "admin";
  const query = useQuery(trpc.life.paused.queryOptions());
  const pause = useMutation(
    trpc.life.pause.mutationOptions({ onError: useErrorToast(), onSettled: useRefreshLife() }),
  );
  const paused = query.data;
  if (paused === undefined) return <LoadProblem query={query} />;
  if (!isAdmin && !paused) return null;
  return (
    <Section title={t("title")} lead={t(isAdmin ? "lead" : "askAdmin")}>
      <div className="flex flex-wrap items-center gap-3 rounded-2xl border bg-card p-4">
        <p role="status" className="min-w-40 flex-1">
          {t(paused ? "isPaused" : "isRunning")}
        </p>
        {isAdmin && (
          <Button
            look={paused ? "primary" : "secondary"}
            small
            icon={paused ? Play : Pause}
            busy={pause.isPending}
            onClick={() => pause.mutate({ paused: !paused })}
          >
            {t(paused ? "resume" : "pause")}
          </Button>
        )}
      </div>
    </Section>
  );
}
