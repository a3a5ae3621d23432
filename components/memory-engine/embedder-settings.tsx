import { useFormatter, useTranslations } from "next-intl";
import { type EmbedderStatus, type EmbeddingModel, embeddingModels } from "#contracts/embedder.ts";
import { useFormatBytes } from "../models/use-format-bytes.ts";
import { Row, Rows, Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorNote, ProblemNote } from "../ui/problem-note.tsx";
import { StateNote } from "./state-note.tsx";
import { useConfigureEngine } from "./use-engine.ts";

export function EmbedderSettings({
  chosenId,
  status,
}: {
  chosenId: EmbeddingModel["id"];
  status: EmbedderStatus;
}) {
  const t = useTranslations();
  const formatBytes = useFormatBytes();
  const configure = useConfigureEngine();
  return (
    <Section title={t("memoryEngine.embedder.title")} lead={t("memoryEngine.embedder.lead")}>
      <EmbedderState status={status} />
      <ErrorNote error={configure.error} />
      <Rows>
        {embeddingModels.map(({ id, name, publisher, licence, sizeBytes }) => (
          <Row key={id} title={name} detail={`${publisher} · ${licence} · ${formatBytes(sizeBytes)}`}>
            {id === chosenId ? (
              <span className="rounded-full bg-tint px-3 py-1.5 font-medium text-sm">
                {t("memoryEngine.embedder.chosen")}
              </span>
            ) : (
              <Button
                look="secondary"
                small
                busy={configure.isPending}
                onClick={() => configure.mutate({ embedder: id })}
              >
                {t("models.use")}
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function EmbedderState({ status }: { status: EmbedderStatus }) {
  const t = useTranslations("memoryEngine.embedder");
  const format = useFormatter();
  const formatBytes = useFormatBytes();
  if (status.state === "off") return <StateNote tone="plain" title={t(status.cause)} />;
  const name = status.modelName;
  switch (status.state) {
    case "ready":
      return <StateNote tone="well" title={t("ready", { name })} />;
    case "fetching": {
      const { doneBytes: done, totalBytes: total } = status;
      if (total === 0) return <StateNote tone="working" title={t("installing")} />;
      const detail = t("fetchingHint", { done: formatBytes(done), total: formatBytes(total) });
      return (
        <StateNote
          tone="working"
          title={t("fetching", { name })}
          detail={detail}
          progress={{ done, total }}
        />
      );
    }
    case "embedding": {
      const progress = { done: status.done, total: status.total };
      const detail = t("embeddingHint", progress);
      return (
        <StateNote tone="working" title={t("embedding", { name })} detail={detail} progress={progress} />
      );
    }
    case "failed": {
      const time = format.dateTime(new Date(status.retryAt), { timeStyle: "short" });
      return (
        <>
          <StateNote tone="plain" title={t("failed", { name })} detail={t("failedHint", { time })} />
          <ProblemNote problem={status.failure} />
        </>
      );
    }
  }
}
