import { Download } from "lucide-react";
import { useTranslations } from "next-intl";
import type { LocalCatalogEntry, LocalModelProgress } from "#contracts/local-model.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote, ProblemNote } from "../ui/problem-note.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";
import type { RouteTest } from "./test-result.tsx";
import { useBuiltInModel } from "./use-built-in-model.ts";
import { useFormatBytes } from "./use-format-bytes.ts";

export function BuiltInModel({ onAdded }: { onAdded(test: RouteTest): void }) {
  const t = useTranslations("builtIn");
  const model = useBuiltInModel(onAdded);
  const { status } = model;
  if (!status) return model.error ? <ErrorNote error={model.error} /> : <Spinner />;

  const { job, catalog } = status;
  const working = job?.state === "running" || model.testing;
  const card = (entry: LocalCatalogEntry) => (
    <CatalogCard
      key={entry.id}
      entry={entry}
      busy={model.busy}
      onUse={() => model.prepare({ kind: "catalog", id: entry.id })}
      onRemove={() => model.remove(entry.id)}
    />
  );
  return (
    <>
      {working && <Progress progress={job?.state === "running" ? job : undefined} onCancel={model.cancel} />}
      {/* Hidden rather than removed, so that a typed path is still there if it fails. */}
      <div className="space-y-4" hidden={working}>
        {job?.state === "failed" && !model.error && <ProblemNote problem={job.failure} />}
        <ErrorNote error={model.error} />
        {catalog.filter((entry) => entry.recommended).map(card)}
        <Disclosure summary={t("others")}>
          {catalog.filter((entry) => !entry.recommended).map(card)}
        </Disclosure>
        <Disclosure summary={t("ownFile")}>
          <Form onSubmit={(typed) => model.prepare({ kind: "file", path: typed("path") })}>
            <TextField
              label={t("path")}
              hint={t("pathHint")}
              name="path"
              spellCheck={false}
              autoCapitalize="none"
              required
              action={
                <Button type="submit" look="secondary" disabled={model.busy}>
                  {t("useFile")}
                </Button>
              }
            />
          </Form>
        </Disclosure>
      </div>
    </>
  );
}

interface CatalogCardProps {
  entry: LocalCatalogEntry;
  busy: boolean;
  onUse(): void;
  onRemove(): void;
}

function CatalogCard({ entry, busy, onUse, onRemove }: CatalogCardProps) {
  const t = useTranslations("builtIn");
  const formatBytes = useFormatBytes();
  const { name, publisher, licence, recommended, state } = entry;
  return (
    <section aria-label={name} className="space-y-3 rounded-2xl border bg-card p-4">
      <div>
        {recommended && <p className="font-medium text-accent text-xs">{t("recommended")}</p>}
        <p className="font-serif text-xl">{name}</p>
        <p className="text-muted text-sm">
          {t("about", { publisher, licence, memory: formatBytes(entry.memoryBytes) })}
        </p>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Button
          look={recommended ? "primary" : "secondary"}
          small={!recommended}
          className={recommended ? "grow" : undefined}
          icon={state === "ready" ? undefined : Download}
          disabled={busy}
          onClick={onUse}
        >
          {t(`use.${state}`, { size: formatBytes(Math.max(0, entry.sizeBytes - entry.downloadedBytes)) })}
        </Button>
        {state !== "absent" && (
          <ConfirmButton
            label={t("remove")}
            question={t("removeQuestion", { name })}
            consequence={t("removeHint")}
            onConfirm={onRemove}
          />
        )}
      </div>
    </section>
  );
}

/** With no `progress`, the model is being loaded and tested. */
function Progress({ progress, onCancel }: { progress: LocalModelProgress | undefined; onCancel(): void }) {
  const t = useTranslations();
  const formatBytes = useFormatBytes();
  const label = t(`builtIn.phases.${progress?.phase ?? "testing"}`);
  return (
    <div className="space-y-3 rounded-2xl border bg-card p-4">
      <p role="status" className="flex items-center gap-2 font-medium">
        <Spinner />
        {label}
      </p>
      {progress && progress.totalBytes > 0 && (
        <>
          <ProgressBar label={label} done={progress.doneBytes} total={progress.totalBytes} />
          <p className="text-muted text-sm tabular-nums">
            {t("builtIn.progress", {
              done: formatBytes(progress.doneBytes),
              total: formatBytes(progress.totalBytes),
            })}
          </p>
        </>
      )}
      <Button look="secondary" small onClick={onCancel}>
        {t(progress?.phase === "downloading" ? "builtIn.pause" : "common.cancel")}
      </Button>
    </div>
  );
}
