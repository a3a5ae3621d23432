import { useInfiniteQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { ListEnd } from "../ui/list-end.tsx";
import { ShortTime } from "../ui/short-time.tsx";
import type { ConsoleHandlers } from "./decision-dialog.tsx";
import { Withhold } from "./withhold.tsx";

export function ActionLog({ onOpen }: Pick<ConsoleHandlers, "onOpen">) {
  const t = useTranslations("governance");
  const format = useFormatter();
  const query = useInfiniteQuery(
    useTRPC().governance.log.infiniteQueryOptions(
      {},
      { getNextPageParam: (page) => page.nextCursor, staleTime: 0 },
    ),
  );
  const actions = query.data?.pages.flatMap((page) => page.actions) ?? [];
  return (
    <div className="space-y-3">
      <ul className="divide-y rounded-2xl border bg-card empty:hidden">
        {actions.map(
          ({
            id,
            type,
            moderatorName,
            memoryId,
            memoryCount,
            userNames,
            reason,
            at,
            standingMessageCount,
          }) => (
            <li key={id} className="space-y-1.5 px-4 py-3">
              <div className="flex items-baseline justify-between gap-3">
                <p className="wrap-anywhere">
                  {t(`log.${type}`, { name: moderatorName, count: memoryCount })}
                </p>
                <ShortTime iso={at} />
              </div>
              {reason && (
                <p className="wrap-anywhere whitespace-pre-wrap text-muted text-sm">
                  {t("because", { reason })}
                </p>
              )}
              <p className="wrap-anywhere text-muted text-sm">
                {userNames.length > 0 && `${t("told", { names: format.list(userNames) })} `}
                {memoryId && (
                  <button type="button" className="text-accent underline" onClick={() => onOpen(memoryId)}>
                    {t("seeRecord")}
                  </button>
                )}
              </p>
              <Withhold actionId={id} count={standingMessageCount} />
            </li>
          ),
        )}
      </ul>
      <ListEnd query={query} empty={actions.length === 0 && t("noActions")} />
    </div>
  );
}
