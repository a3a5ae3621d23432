import { useInfiniteQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { MemoryRows } from "../memory/memory-card.tsx";
import { Button } from "../ui/button.tsx";
import { ListEnd } from "../ui/list-end.tsx";
import { ShortTime } from "../ui/short-time.tsx";
import type { ConsoleHandlers } from "./decision-dialog.tsx";

export function ReportQueue({ onOpen, onDecide }: ConsoleHandlers) {
  const t = useTranslations("governance");
  const query = useInfiniteQuery(
    useTRPC().governance.reports.infiniteQueryOptions(
      { locale: useLocale() },
      { getNextPageParam: (page) => page.nextCursor, staleTime: 0 },
    ),
  );
  const reports = query.data?.pages.flatMap((page) => page.reports) ?? [];
  return (
    <div className="space-y-4">
      {reports.map(({ id, reporterName, reason, at, memory }) => (
        <article
          key={id}
          aria-label={t("reportedBy", { name: reporterName })}
          className="space-y-3 rounded-3xl bg-shelf p-4"
        >
          <div className="flex items-baseline justify-between gap-3">
            <h2 className="wrap-anywhere font-medium">{t("reportedBy", { name: reporterName })}</h2>
            <ShortTime iso={at} />
          </div>
          <p className="wrap-anywhere whitespace-pre-wrap text-sm">{reason}</p>
          <MemoryRows memories={[memory]} onOpen={onOpen} />
          <div className="flex flex-wrap gap-2">
            <Button small onClick={() => onDecide({ type: "invalidate", ids: [memory.id] })}>
              {t("invalidate.open")}
            </Button>
            <Button small look="secondary" onClick={() => onDecide({ type: "dismiss", ids: [id] })}>
              {t("dismiss.open")}
            </Button>
          </div>
        </article>
      ))}
      <ListEnd query={query} empty={reports.length === 0 && t("noReports")} />
    </div>
  );
}
