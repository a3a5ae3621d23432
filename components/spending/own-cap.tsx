import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";
import { useAmounts } from "./use-amounts.ts";

/** Nothing, for those who have no cap. */
export function OwnCap() {
  const t = useTranslations("spending.cap");
  const { short } = useAmounts();
  const { data: cap, error } = useQuery(useTRPC().spending.cap.queryOptions());
  if (!cap) return <ErrorNote error={error} />;
  const { usedTokens, dailyTokens } = cap;
  const isReached = usedTokens >= dailyTokens;
  return (
    <Section title={t("title")} lead={t("lead")}>
      <div className="space-y-3 rounded-2xl border bg-card p-4 sm:p-5">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4">
          <p className="font-medium">{t("used", { used: short(usedTokens), cap: short(dailyTokens) })}</p>
          <p className="text-muted text-sm">{t("resets")}</p>
        </div>
        <ProgressBar label={t("title")} done={isReached ? 1 : usedTokens / dailyTokens} total={1} />
        {isReached && <p className="text-danger text-sm">{t("reached")}</p>}
      </div>
    </Section>
  );
}
