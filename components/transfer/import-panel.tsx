import { ChevronDown, ChevronUp, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useState, useSyncExternalStore } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { ChooseAgentDialog } from "./choose-agent-dialog.tsx";
import { ImportQueue, type Job, type Outcome } from "./import-queue.ts";
import type { ImportRequest } from "./import-request.ts";
import { ImportRow } from "./import-row.tsx";

const rowsAtATime = 50;

export function ImportPanel({ requests, onClose }: { requests: ImportRequest[]; onClose(): void }) {
  const t = useTranslations("transfer");
  const common = useTranslations("common");
  const [queue] = useState(() => new ImportQueue());
  const { jobs, skipped, listing } = useSyncExternalStore(queue.subscribe, queue.read);
  const [folded, setFolded] = useState(false);
  const [shown, setShown] = useState(rowsAtATime);
  const [homeless, setHomeless] = useState<Job>();

  const inState = (state: Outcome["state"]) => jobs.filter(({ outcome }) => outcome.state === state);
  const [running, failed, done, canceled] = [
    inState("running"),
    inState("failed"),
    inState("done"),
    inState("canceled"),
  ];
  const duplicates = done.filter(
    ({ outcome }) => "items" in outcome && outcome.items.every((item) => item.duplicate),
  );
  const ended = failed.length + done.length + canceled.length;
  const busy = listing > 0 || ended < jobs.length;
  const rows = [...running, ...failed, ...done];
  const tally = Object.entries({
    added: done.length - duplicates.length,
    duplicate: duplicates.length,
    failed: failed.length,
    canceled: canceled.length,
    skipped,
  }) as ["added" | "duplicate" | "failed" | "canceled" | "skipped", number][];

  useEffect(() => {
    for (const request of requests) void queue.add(request);
  }, [queue, requests]);

  useEffect(() => {
    if (!busy) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [busy]);

  return (
    <section
      aria-label={t("import")}
      className="fixed inset-x-2 bottom-24 z-10 flex max-h-[60dvh] animate-arrive flex-col rounded-3xl border bg-card shadow-2xl sm:start-auto sm:end-4 sm:w-96"
    >
      <header className="space-y-2 py-3 ps-5 pe-3">
        <div className="flex items-center gap-1">
          <h2 aria-live={busy ? "off" : "polite"} className="min-w-0 flex-1 font-serif text-lg">
            {busy ? t("working", { ended, total: jobs.length }) : t(jobs.length > 0 ? "finished" : "nothing")}
          </h2>
          <IconButton
            small
            icon={folded ? ChevronUp : ChevronDown}
            label={t(folded ? "unfold" : "fold")}
            onClick={() => setFolded(!folded)}
          />
          {busy ? (
            <Button small look="secondary" onClick={queue.cancel}>
              {common("cancel")}
            </Button>
          ) : (
            <IconButton small icon={X} label={common("close")} onClick={onClose} />
          )}
        </div>
        {busy && (
          <progress
            aria-label={t("import")}
            max={jobs.length}
            value={ended}
            className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
          />
        )}
        <p className="text-muted text-sm empty:hidden">
          {tally.flatMap(([kind, count]) => (count > 0 ? t(`tally.${kind}`, { count }) : [])).join(" · ")}
        </p>
        {!busy && canceled.length > 0 && (
          <Button small look="secondary" onClick={() => queue.retry(canceled.map(({ id }) => id))}>
            {t("resume")}
          </Button>
        )}
      </header>
      {!folded && rows.length > 0 && (
        <div className="min-h-0 overflow-y-auto border-t px-5 py-2">
          <ul>
            {rows.slice(0, shown).map((job) => (
              <ImportRow key={job.id} job={job} onRetry={queue.retry} onChooseAgent={setHomeless} />
            ))}
          </ul>
          {rows.length > shown && (
            <Button small look="quiet" className="w-full" onClick={() => setShown(shown + rowsAtATime)}>
              {t("showMore")}
            </Button>
          )}
        </div>
      )}
      {homeless && (
        <ChooseAgentDialog
          onClose={() => setHomeless(undefined)}
          onChoose={(handle) =>
            queue.retry(
              failed.filter((job) => isWithSameCharacter(job, homeless)).map(({ id }) => id),
              handle,
            )
          }
        />
      )}
    </section>
  );
}

/** One choice serves all the chats that name the same character. */
function isWithSameCharacter(one: Job, other: Job): boolean {
  const causeOf = ({ outcome }: Job) => outcome.state === "failed" && outcome.problem.detail;
  return one === other || (Boolean(causeOf(one)) && causeOf(one) === causeOf(other));
}
