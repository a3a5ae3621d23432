import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { useConsent } from "./use-consent.ts";

const LearningDialog = dynamic(() => import("./learning-offer.tsx").then((module) => module.LearningDialog));

/** Offers memory above a thread until the user has answered. Once it is on, gets recall ready for the thread. */
export function MemoryOffer({
  agent,
  conversationId,
}: {
  agent: { id: string; name: string };
  conversationId: string;
}) {
  const t = useTranslations("memory.offer");
  const { memory } = useSession().account;
  const isOnRecord = useChatStore((store) => store.conversation(conversationId)?.kind !== "offTheRecord");
  const [justGiven, setJustGiven] = useState(false);
  const consent = useConsent(() => setJustGiven(true));

  useEffect(() => {
    // If it fails, the first turn only takes longer.
    if (memory === "on") api.memory.prepare.mutate({ agentId: agent.id, conversationId }).catch(() => {});
  }, [memory, agent.id, conversationId]);

  if (justGiven) return <LearningDialog onClose={() => setJustGiven(false)} />;
  if (memory !== "unasked" || !isOnRecord) return null;
  return (
    <section
      aria-label={t("title")}
      // It gives way to an on-screen keyboard.
      className="flex flex-wrap items-center justify-center gap-x-3 gap-y-1.5 bg-tint px-4 py-2 text-sm [@media(max-height:30rem)]:hidden"
    >
      <p className="text-center">{t("question", { name: agent.name })}</p>
      <div className="flex gap-1">
        <Button small disabled={consent.isPending} onClick={() => consent.mutate({ consents: true })}>
          {t("yes")}
        </Button>
        <Button
          small
          look="quiet"
          disabled={consent.isPending}
          onClick={() => consent.mutate({ consents: false })}
        >
          {t("no")}
        </Button>
      </div>
    </section>
  );
}
