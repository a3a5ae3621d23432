"use client";

import { useTranslations } from "next-intl";
import { useState } from "react";
import { TitledPage } from "../shell/titled-page.tsx";
import { Chips } from "../ui/chips.tsx";
import { useInboxCount } from "./inbox-count.tsx";
import { NoticeList } from "./notice-list.tsx";
import { RequestHistory } from "./request-history.tsx";
import { WaitingRequests } from "./waiting-requests.tsx";

const views = { requests: WaitingRequests, notices: NoticeList, history: RequestHistory };
type View = keyof typeof views;

export function InboxScreen() {
  const t = useTranslations("inbox");
  const counts: Partial<Record<View, number>> | undefined = useInboxCount();
  const [chosen, setChosen] = useState<View>();
  // It opens on whatever the sidebar's count was about, and then stays where it is.
  if (!chosen && counts) setChosen(counts.notices && !counts.requests ? "notices" : "requests");
  const view = chosen ?? "requests";
  const Shown = views[view];
  const nameOf = (each: View) => t(`views.${each}`) + (counts?.[each] ? ` (${counts[each]})` : "");
  return (
    <TitledPage title={t("title")}>
      <Chips
        label={t("show")}
        value={view}
        options={(Object.keys(views) as View[]).map((each) => [each, nameOf(each)] as const)}
        onChange={setChosen}
      />
      <Shown />
    </TitledPage>
  );
}
