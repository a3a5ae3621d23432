import { Check, CircleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import { memo } from "react";
import { fileNameOf } from "#contracts/import-plan.ts";
import type { ImportedItem } from "#contracts/transfer.ts";
import { AppLink } from "../shell/navigation.tsx";
import { Button, Spinner } from "../ui/button.tsx";
import { useDetail } from "../ui/problem-note.tsx";
import type { Job } from "./import-queue.ts";

interface ImportRowProps {
  job: Job;
  onRetry(ids: number[]): void;
  onChooseAgent(job: Job): void;
}

const worthRetrying = ["OFFLINE", "INTERNAL", "REALM_UNAVAILABLE"];

export const ImportRow = memo(function ImportRow({ job, onRetry, onChooseAgent }: ImportRowProps) {
  const t = useTranslations();
  const detailOf = useDetail();
  const { outcome } = job;
  return (
    <li className="flex gap-2.5 py-2 text-sm">
      <span className="mt-0.5 shrink-0">
        {outcome.state === "running" && <Spinner />}
        {outcome.state === "done" && <Check className="size-4 text-success" />}
        {outcome.state === "failed" && <CircleAlert className="size-4 text-danger" />}
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 text-muted">
        <p title={job.file.path} className="truncate font-medium text-ink">
          {fileNameOf(job.file.path)}
        </p>
        {outcome.state === "running" && (
          <p>{outcome.sent < 1 ? t("transfer.sending", outcome) : t("transfer.reading")}</p>
        )}
        {outcome.state === "done" && outcome.items.map((item) => <ItemLine key={hrefOf(item)} item={item} />)}
        {outcome.state === "failed" && (
          <>
            <p>
              {t(`errors.${outcome.problem.code}`)} {detailOf(outcome.problem)}
            </p>
            {outcome.problem.code.startsWith("CHAT_AGENT_") && (
              <Button small look="secondary" className="mt-1.5 text-ink" onClick={() => onChooseAgent(job)}>
                {t("transfer.chooseAgent")}
              </Button>
            )}
            {worthRetrying.includes(outcome.problem.code) && (
              <Button small look="secondary" className="mt-1.5 text-ink" onClick={() => onRetry([job.id])}>
                {t("common.tryAgain")}
              </Button>
            )}
          </>
        )}
      </div>
    </li>
  );
});

function hrefOf(item: ImportedItem): string {
  if (item.kind === "agent") return `/agents/${item.handle}`;
  return item.kind === "lorebook" ? `/lore/${item.id}` : `/chat/${item.id}`;
}

function ItemLine({ item }: { item: ImportedItem }) {
  const t = useTranslations("transfer");
  const errors = useTranslations("errors");
  const detailOf = useDetail();
  return (
    <p>
      {item.duplicate && `${t("alreadyHere")} `}
      <AppLink href={hrefOf(item)} className="text-accent underline underline-offset-2">
        {item.kind === "agent" &&
          t("items.agent", { name: item.name, greetings: item.greetings, entries: item.loreEntries })}
        {item.kind === "lorebook" && t("items.lorebook", { entries: item.loreEntries })}
        {item.kind === "conversation" && t("items.conversation", { messages: item.messages })}
      </AppLink>
      {item.warnings?.map((warning) => (
        <span key={warning.code + warning.detail} className="block">
          {errors(warning.code)} {detailOf(warning)}
        </span>
      ))}
    </p>
  );
}
