import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { AppLink } from "../shell/navigation.tsx";
import { useChatStore, useSession } from "../shell/session.ts";

const MemoryGlance = dynamic(() => import("./memory-glance.tsx").then((module) => module.MemoryGlance), {
  ssr: false,
});

/** The part of an agent's panel that says what it remembers. */
export function MemoryFact({ agentId, conversationId }: { agentId: string; conversationId: string }) {
  const t = useTranslations("memory");
  const isOn = useSession().account.memory === "on";
  const kind = useChatStore((store) => store.conversation(conversationId)?.kind);
  const personaId = useChatStore((store) => store.conversation(conversationId)?.personaId);
  const inUse = isOn && kind !== "offTheRecord";
  return (
    <>
      {inUse ? (
        <MemoryGlance key={`${kind} ${personaId}`} agentId={agentId} conversationId={conversationId} />
      ) : (
        <p className="text-muted">{t(isOn ? "notHere" : "isOff")}</p>
      )}
      <AppLink
        href={`/memory/${agentId}${inUse ? `?in=${conversationId}` : ""}`}
        className="inline-block py-1 text-accent underline"
      >
        {t(isOn ? "seeAll" : "open")}
      </AppLink>
    </>
  );
}
