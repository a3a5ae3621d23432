"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { LoadProblem } from "../ui/load-problem.tsx";
import { DayBars } from "./day-bars.tsx";
import { trackFills, tracks } from "./tracks.ts";
import { useAmounts } from "./use-amounts.ts";

/** What Chat and Life spent on each of the last days, with one agent or with all. */
export function SpendingChart({ agentId }: { agentId?: string }) {
  const t = useTranslations("spending");
  const amounts = useAmounts();
  const query = useQuery(useTRPC().spending.byDay.queryOptions({ agentId }));
  const days = query.data;
  if (!days) return query.error ? <LoadProblem query={query} /> : <div className="h-80 rounded-2xl border" />;
  if (days.every(({ chat, life }) => chat.tokens + life.tokens === 0)) {
    return (
      <p className="rounded-2xl border border-dashed p-5 text-center text-muted text-sm">{t("empty")}</p>
    );
  }
  return (
    <div className="space-y-5 rounded-2xl border bg-card p-4 sm:p-5">
      <dl className="flex flex-wrap gap-x-10 gap-y-2">
        {tracks.map((track) => (
          <div key={track}>
            <dt className="flex items-center gap-2 text-muted text-sm">
              <span className={clsx("size-3 rounded-sm", trackFills[track])} />
              {t(`tracks.${track}`)}
            </dt>
            <dd className="font-medium">
              {amounts.spent({
                tokens: days.reduce((sum, day) => sum + day[track].tokens, 0),
                usd: days.reduce((sum, day) => sum + day[track].usd, 0),
              })}
            </dd>
          </div>
        ))}
      </dl>
      <DayBars days={days} />
    </div>
  );
}
