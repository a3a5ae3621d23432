import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useFormatter, useLocale, useTranslations } from "next-intl";
import { useRef } from "react";
import { toast } from "sonner";
import type { ApprovalView } from "#contracts/approval.ts";
import { api, useTRPC } from "../api/client.ts";
import { AppLink } from "../shell/navigation.tsx";
import { Button, Spinner } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { RequestEffect } from "./request-effect.tsx";
import { RequestHeading, useRequestWords } from "./request-heading.tsx";

export function WaitingRequests() {
  const t = useTranslations("inbox");
  const query = useQuery(useTRPC().inbox.waiting.queryOptions({ locale: useLocale() }, { staleTime: 0 }));
  const list = useRef<HTMLDivElement>(null);
  // An answered card goes, and would take the keyboard's place with it.
  const keepFocus = () => list.current?.focus({ preventScroll: true });
  return (
    <div ref={list} tabIndex={-1} className="space-y-4 outline-none">
      <LoadProblem query={query} />
      {query.isPending && <Spinner />}
      {query.data?.map((request) => (
        <RequestCard key={request.id} request={request} onAnswered={keepFocus} />
      ))}
      {query.data?.length === 0 && (
        <div className="flex flex-col items-center gap-2 rounded-2xl border border-dashed px-5 py-10 text-center">
          <Inbox className="size-7 text-accent" />
          <h2 className="font-serif text-xl">{t("empty.title")}</h2>
          <p className="max-w-sm text-muted text-sm">{t("empty.hint")}</p>
          <AppLink href="/chat" className="text-accent text-sm underline underline-offset-2">
            {t("empty.next")}
          </AppLink>
        </div>
      )}
    </div>
  );
}

function RequestCard({ request, onAnswered }: { request: ApprovalView; onAnswered(): void }) {
  const t = useTranslations("inbox");
  const format = useFormatter();
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const { kind, title, names } = useRequestWords(request);
  const { id, inputHash, expiresAt } = request;
  const answer = useMutation({
    async mutationFn(approves: boolean) {
      if (approves) return (await api.inbox.approve.mutate({ id, inputHash })).state;
      await api.inbox.decline.mutate({ id });
      return "declined";
    },
    onSuccess(state) {
      if (state === "committed") toast(t(`kinds.${kind}.done`, names));
      else if (state === "failed") toast.error(t("answered.failed"));
      else toast(t(state === "declined" ? "answered.declined" : "answered.approved"));
      onAnswered();
    },
    onSettled: () => queryClient.invalidateQueries(trpc.inbox.pathFilter()),
  });
  const button = (approves: boolean) => ({
    busy: answer.isPending && answer.variables === approves,
    disabled: answer.isPending,
    onClick: () => answer.mutate(approves),
  });
  return (
    <article aria-label={title} className="space-y-4 rounded-2xl border bg-card p-4">
      <RequestHeading request={request} as="h2">
        {t("waitsUntil", {
          time: format.dateTime(new Date(expiresAt), {
            month: "short",
            day: "numeric",
            hour: "numeric",
            minute: "numeric",
          }),
        })}
      </RequestHeading>
      <RequestEffect request={request} />
      <p className="text-muted text-sm">{t(`kinds.${kind}.why`, names)}</p>
      <ErrorNote error={answer.error} />
      <div className="flex gap-2 max-sm:*:flex-1">
        <Button {...button(true)}>{t("approve")}</Button>
        <Button look="secondary" {...button(false)}>
          {t("decline")}
        </Button>
      </div>
    </article>
  );
}
