"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import type { Cadence, LifeScope } from "#contracts/life.ts";
import { useTRPC } from "../api/client.ts";
import { undoOfferMs } from "../chat/use-thread.ts";
import { LifeLimitsForm } from "../life/life-limits-form.tsx";
import { lifeTabHref } from "../life/life-tab-href.ts";
import { PauseSection } from "../life/pause-section.tsx";
import { useConfigureLife } from "../life/use-configure-life.ts";
import { AppLink } from "../shell/navigation.tsx";
import { useAgent } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { Rows, Section } from "./section.tsx";

export function LifeSettings() {
  const t = useTranslations("life.settings");
  const loop = useTranslations("loop");
  const lives = useQuery(useTRPC().life.list.queryOptions());
  const configure = useConfigureLife();
  const turnOff = (life: Living) =>
    configure.mutate(
      { ...life, cadence: "off" },
      {
        onSuccess: () =>
          toast(t("turnedOff"), {
            duration: undoOfferMs,
            action: { label: loop("undo"), onClick: () => configure.mutate(life) },
          }),
      },
    );
  return (
    <>
      <Section title={t("title")} lead={t("lead")}>
        <LoadProblem query={lives} />
        <Rows empty={t("nobody")}>
          {lives.data?.map((life) => (
            <LivingRow key={`${life.agentId} ${life.scope}`} life={life} onTurnOff={() => turnOff(life)} />
          ))}
        </Rows>
      </Section>
      <LifeLimitsForm />
      <PauseSection />
    </>
  );
}

interface Living {
  agentId: string;
  scope: LifeScope;
  cadence: Cadence;
}

function LivingRow({ life: { agentId, scope, cadence }, onTurnOff }: { life: Living; onTurnOff(): void }) {
  const t = useTranslations("life");
  const agent = useAgent(agentId);
  if (!agent) return null;
  const { name } = agent;
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <AppLink href={lifeTabHref(agent)} className="group flex min-w-0 flex-1 items-center gap-3 rounded-xl">
        <Portrait agent={agent} className="size-11" />
        <span className="min-w-0">
          <span className="block truncate font-medium font-serif group-hover:underline">{name}</span>
          <span className="block text-muted text-sm">
            {t(`${scope}.name`, { name })} · {t(`cadences.${cadence}`)}
          </span>
        </span>
      </AppLink>
      <Button look="quiet" small onClick={onTurnOff}>
        {t("settings.turnOff")}
      </Button>
    </li>
  );
}
