"use client";

import { useTranslations } from "next-intl";
import { useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { AddModel } from "../models/add-model.tsx";
import { Recipient } from "../models/recipient.tsx";
import { type RouteTest, TestResult } from "../models/test-result.tsx";
import { useStartChat } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import { EntryFrame } from "./entry-frame.tsx";

/** The first run's last two steps. Someone whose instance already has a model sees only the last. */
export function Welcome({ host }: { host: AgentView | undefined }) {
  const t = useTranslations("welcome");
  const { models } = useSession();
  const [test, setTest] = useState<RouteTest>();
  const startChat = useStartChat();

  if (!models.activeId) {
    return (
      <EntryFrame step="model" title={t("modelTitle")} lead={t("modelLead")}>
        <AddModel onAdded={setTest} />
        <ButtonLink href="/chat" look="quiet" small className="w-full">
          {t("later")}
        </ButtonLink>
      </EntryFrame>
    );
  }
  if (!host) {
    return (
      <EntryFrame step="meet" title={t("nobodyTitle")} lead={t("nobodyLead")}>
        <ProblemNote problem={{ code: "REALM_UNAVAILABLE" }} />
      </EntryFrame>
    );
  }
  return (
    <EntryFrame
      step="meet"
      title={t("meetTitle", { name: host.name })}
      lead={t("meetLead", { world: host.world.name })}
    >
      {test && <TestResult test={test} />}
      <div className="flex items-center gap-4 rounded-3xl border bg-card p-5">
        <Portrait agent={host} emotion="joy" className="size-24" />
        <div>
          <p className="font-serif text-2xl">{host.name}</p>
          <p className="text-muted">{host.tagline}</p>
        </div>
      </div>
      <Button
        className="w-full"
        busy={startChat.isPending || startChat.isSuccess}
        onClick={() => startChat.mutate(host.handle)}
      >
        {t("sayHello")}
      </Button>
      <p className="text-center text-muted text-sm">
        <Recipient />
      </p>
    </EntryFrame>
  );
}
