"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { MemberCap } from "#contracts/spending.ts";
import { api, useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { CapDialog } from "./cap-dialog.tsx";
import { useAmounts } from "./use-amounts.ts";

export function DefaultCapSettings() {
  const t = useTranslations("spending.admin");
  const { short } = useAmounts();
  const [isEditing, setEditing] = useState(false);
  const query = useQuery(useTRPC().spending.admin.defaultCap.queryOptions());
  const cap = query.data;
  async function save(dailyTokens: MemberCap) {
    if (dailyTokens !== "default") await api.spending.admin.setDefaultCap.mutate({ dailyTokens });
    await query.refetch();
  }
  return (
    <Section title={t("title")} lead={t("lead")}>
      <LoadProblem query={query} />
      {cap && (
        <div className="flex flex-wrap items-center gap-3 rounded-2xl border bg-card p-4">
          <div className="min-w-48 flex-1">
            <p className="font-medium">
              {cap.dailyTokens === null ? t("kinds.none") : t("each", { tokens: short(cap.dailyTokens) })}
            </p>
            {!cap.chosen && <p className="text-muted text-sm">{t("notChosen")}</p>}
          </div>
          <Button look="secondary" small onClick={() => setEditing(true)}>
            {t("change")}
          </Button>
        </div>
      )}
      {cap && isEditing && (
        <CapDialog title={t("title")} cap={cap.dailyTokens} save={save} onClose={() => setEditing(false)} />
      )}
    </Section>
  );
}
