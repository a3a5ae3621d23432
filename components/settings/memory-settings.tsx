"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { LearningOffer } from "../memory/learning-offer.tsx";
import { MemoryStatus } from "../memory/memory-status.tsx";
import { useConsent } from "../memory/use-consent.ts";
import { useRefreshMemories } from "../memory/use-refresh-memories.ts";
import { useNavigate } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { Row, Rows, Section } from "./section.tsx";

export function MemorySettings() {
  const t = useTranslations("memory");
  const trpc = useTRPC();
  const navigate = useNavigate();
  const isOn = useSession().account.memory === "on";
  const consent = useConsent();
  const agents = useQuery(trpc.memory.agents.queryOptions({ locale: useLocale() }));
  const mayModerate = useQuery(trpc.governance.mayModerate.queryOptions()).data;
  const erase = useMutation(trpc.memory.erase.mutationOptions({ onSettled: useRefreshMemories() }));
  return (
    <>
      <Section title={t("title")} lead={t("settings.lead")}>
        <div className="flex flex-wrap items-center gap-3 rounded-2xl border bg-card p-4">
          <p className="min-w-40 flex-1">{t(isOn ? "isOn" : "isOff")}</p>
          <Button
            look={isOn ? "secondary" : "primary"}
            small
            busy={consent.isPending}
            onClick={() => consent.mutate({ consents: !isOn })}
          >
            {t(isOn ? "settings.turnOff" : "offer.yes")}
          </Button>
        </div>
        {isOn && <MemoryStatus />}
        {isOn && <LearningOffer key={erase.submittedAt + erase.status} />}
        <p className="text-muted text-sm">{t("settings.privacy")}</p>
        {mayModerate && (
          <Button look="secondary" small onClick={() => navigate("/governance")}>
            {t("settings.console")}
          </Button>
        )}
      </Section>
      <Section title={t("settings.who")}>
        <ErrorNote error={erase.error ?? agents.error} />
        <Rows empty={t("settings.nobody")}>
          {agents.data?.map(({ agentId, name, count }) => (
            <Row key={agentId} title={name} detail={t("usedCount", { count })}>
              <Button
                look="quiet"
                small
                aria-label={t("of", { name })}
                onClick={() => navigate(`/memory/${agentId}`)}
              >
                {t("seeAll")}
              </Button>
            </Row>
          ))}
        </Rows>
        {Boolean(agents.data?.length) && (
          <ConfirmButton
            label={t("erase")}
            question={t("settings.eraseQuestion")}
            consequence={t("eraseHint")}
            onConfirm={() => erase.mutate({ agentId: null })}
          />
        )}
      </Section>
    </>
  );
}
