import { useInfiniteQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { useState } from "react";
import { toast } from "sonner";
import { historyPageSize } from "#contracts/agent-view.ts";
import { type ApiOutputs, api, useTRPC } from "../../api/client.ts";
import { Rows, Section } from "../../settings/section.tsx";
import { Button } from "../../ui/button.tsx";
import { Select } from "../../ui/field.tsx";
import { FoldingRow } from "../../ui/folding-row.tsx";
import { LoadProblem } from "../../ui/load-problem.tsx";
import { ShortTime } from "../../ui/short-time.tsx";
import { useAgentChange } from "../use-agent-change.ts";
import { SoulDiff } from "./soul-diff.tsx";
import { useFieldName } from "./use-field-name.ts";

interface HistoryProps {
  agentId: string;
  newest: number;
}

export function HistoryTab({ agentId, newest }: HistoryProps) {
  const t = useTranslations("editor.history");
  const history = useInfiniteQuery(
    useTRPC().agents.history.infiniteQueryOptions(
      { agentId },
      {
        getNextPageParam: (page) =>
          page.at(-1)?.version === 1 ? undefined : page[historyPageSize - 1]?.version,
      },
    ),
  );
  return (
    <Section title={t("title")} lead={t("lead")}>
      <LoadProblem query={history} />
      <Rows>
        {history.data?.pages.flat().map((entry) => (
          <VersionRow key={entry.version} agentId={agentId} newest={newest} entry={entry} />
        ))}
      </Rows>
      {history.hasNextPage && (
        <Button look="quiet" small busy={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
          {t("older")}
        </Button>
      )}
    </Section>
  );
}

function VersionRow({
  agentId,
  newest,
  entry,
}: HistoryProps & { entry: ApiOutputs["agents"]["history"][number] }) {
  const t = useTranslations("editor");
  const format = useFormatter();
  const nameOf = useFieldName();
  const { version, changed, restoredFrom, grown, createdAt } = entry;
  const [against, setAgainst] = useState<"previous" | "newest">(version === 1 ? "newest" : "previous");
  const undo = useAgentChange((wanted: number) => api.agents.restore.mutate({ agentId, version: wanted }));
  const restore = useAgentChange(async () => {
    await api.agents.restore.mutate({ agentId, version });
    toast(t("history.restored", { version }), {
      action: { label: t("undo"), onClick: () => undo.mutate(newest) },
    });
  });
  const fields = format.list(changed.map(nameOf));
  const summary = restoredFrom
    ? t("history.restoredFrom", { version: restoredFrom })
    : grown
      ? t("history.grown", { fields })
      : fields || t("history.first");
  return (
    <FoldingRow
      summary={
        <>
          {" "}
          <span className="min-w-0 flex-1">
            <span className="block font-medium">
              {t(version === newest ? "history.present" : "history.version", { version })}
            </span>
            <span className="block truncate text-muted text-sm">{summary}</span>
          </span>
          <ShortTime iso={createdAt} />
        </>
      }
    >
      {version < newest && (
        <div className="flex flex-wrap items-center gap-2">
          <Select
            small
            aria-label={t("history.compare")}
            className="min-w-48 flex-1"
            value={against}
            options={(["previous", "newest"] as const)
              .slice(version === 1 ? 1 : 0)
              .map((each) => [each, t(`history.against.${each}`)])}
            onChange={setAgainst}
          />
          <Button look="secondary" small busy={restore.isPending} onClick={() => restore.mutate()}>
            {t("history.restore")}
          </Button>
        </div>
      )}
      <SoulDiff agentId={agentId} from={against === "previous" ? version - 1 : newest} to={version} />
    </FoldingRow>
  );
}
