"use client";

import { useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { TitledPage } from "../shell/titled-page.tsx";
import { Chips } from "../ui/chips.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { ActionLog } from "./action-log.tsx";
import { type Decision, DecisionDialog } from "./decision-dialog.tsx";
import { MemorySearch } from "./memory-search.tsx";
import { RecordDialog } from "./record-dialog.tsx";
import { RecordList } from "./record-list.tsx";
import { ReportQueue } from "./report-queue.tsx";

const views = ["reports", "search", "conflicts", "candidates", "log"] as const;

export function GovernanceConsole() {
  const t = useTranslations("governance");
  const [view, setView] = useState<(typeof views)[number]>("reports");
  const [openId, setOpenId] = useState<string>();
  const [decision, setDecision] = useState<Decision>();
  const query = useQuery(useTRPC().governance.survey.queryOptions({ locale: useLocale() }, { staleTime: 0 }));
  const survey = query.data;
  const handlers = { onOpen: setOpenId, onDecide: setDecision };
  const waiting: Partial<Record<typeof view, number>> = survey?.waiting ?? {};
  const nameOf = (each: typeof view) => t(`views.${each}`) + (waiting[each] ? ` (${waiting[each]})` : "");
  return (
    <TitledPage title={t("title")}>
      <p className="text-muted text-sm">{t("lead")}</p>
      <LoadProblem query={query} />
      {survey && (
        <>
          <Chips
            label={t("show")}
            value={view}
            options={views.map((each) => [each, nameOf(each)] as const)}
            onChange={(next) => {
              setView(next);
              void query.refetch();
            }}
          />
          {view === "reports" && <ReportQueue {...handlers} />}
          {view === "search" && <MemorySearch survey={survey} {...handlers} />}
          {view === "conflicts" && (
            <RecordList filter={{ state: "conflict" }} empty={t("noConflicts")} {...handlers} />
          )}
          {view === "candidates" && (
            <RecordList filter={{ state: "candidate" }} empty={t("noCandidates")} {...handlers} />
          )}
          {view === "log" && <ActionLog onOpen={setOpenId} />}
        </>
      )}
      {decision ? (
        <DecisionDialog decision={decision} onClose={() => setDecision(undefined)} />
      ) : (
        openId && <RecordDialog id={openId} {...handlers} />
      )}
    </TitledPage>
  );
}
