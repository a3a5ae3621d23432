import { useFormatter, useTranslations } from "next-intl";
import { AppLink } from "../shell/navigation.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { MemoryRows, type ShownMemory } from "./memory-card.tsx";

export interface Trail {
  memory: ShownMemory;
  sources: ShownMemory[];
  history: ShownMemory[];
}

interface ProvenanceProps {
  trail: Trail;
  onOpen(id: string): void;
  onLeave(): void;
}

/** Where a record came from, and what held before or after it. */
export function Provenance({ trail: { memory, sources, history }, onOpen, onLeave }: ProvenanceProps) {
  const t = useTranslations("memory");
  const format = useFormatter();
  const { message, origin, corrected, days } = memory;
  const date = format.dateTime(new Date(memory.at), { dateStyle: "long", timeStyle: "short" });
  return (
    <>
      <section className="space-y-2">
        <h3 className="font-serif text-lg">{t("cameFrom")}</h3>
        <p className="text-muted text-sm">
          {t(`origins.${origin}`, { date })} {corrected && t("corrected")}{" "}
          {days.map((day) => day.phrase !== day.date && `${t("meant", { ...day })} `)}
          {message && (
            <AppLink
              href={`/chat/${message.conversationId}?message=${message.id}`}
              onClickCapture={onLeave}
              className="text-accent underline"
            >
              {t("openChat")}
            </AppLink>
          )}
        </p>
        <MemoryRows memories={sources} onOpen={onOpen} />
      </section>
      {history.length > 0 && (
        <section className="space-y-2">
          <h3 className="font-serif text-lg">{t("history")}</h3>
          <MemoryRows memories={history} onOpen={onOpen} />
        </section>
      )}
      <Disclosure summary={t("details")}>
        <p className="wrap-anywhere font-mono text-muted text-xs">
          {[memory.bank, memory.kind, memory.replication, `v${memory.version}`, memory.id].join(" · ")}
        </p>
      </Disclosure>
    </>
  );
}
