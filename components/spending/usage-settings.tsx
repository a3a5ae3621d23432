"use client";

import { useTranslations } from "next-intl";
import { Section } from "../settings/section.tsx";
import { AgentUsage } from "./agent-usage.tsx";
import { OwnCap } from "./own-cap.tsx";
import { SpendingChart } from "./spending-chart.tsx";

export function UsageSettings() {
  const t = useTranslations("spending");
  return (
    <>
      <OwnCap />
      <Section title={t("title")} lead={t("lead")}>
        <SpendingChart />
      </Section>
      <AgentUsage />
    </>
  );
}
