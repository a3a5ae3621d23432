import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useFormatter, useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { useSession } from "../shell/session.ts";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { AddMemory } from "./add-memory.tsx";
import { MemoryDialog } from "./memory-dialog.tsx";
import { MemoryOff } from "./memory-off.tsx";
import { Timeline } from "./timeline.tsx";

/** What an agent knows from Realm, and what it has come to believe in its talks with this user. */
export function WorldviewTab({ agent }: { agent: { id: string; name: string } }) {
  const t = useTranslations("memory.worldview");
  const format = useFormatter();
  const { name } = agent;
  const isOn = useSession().account.memory === "on";
  const [openId, setOpenId] = useState<string>();
  const [adding, setAdding] = useState(false);
  const query = useQuery(useTRPC().memory.worldview.queryOptions({ agentId: agent.id, locale: useLocale() }));
  const known = query.data;
  const neighbours = known?.neighbours.map((neighbour) => neighbour.name) ?? [];
  return (
    <div className="space-y-8">
      <Section title={t("knows", { name })} lead={t("knowsLead")}>
        <LoadProblem query={query} />
        {query.isSuccess && (
          <p className="rounded-2xl border bg-card p-4">
            {known
              ? t("isAt", { name, world: known.worldName, place: known.placeName ?? known.worldName })
              : t("noWorld", { name })}{" "}
            {neighbours.length > 0 && t("alsoHere", { names: format.list(neighbours) })}
          </p>
        )}
      </Section>
      <Section title={t("believes", { name })} lead={t("believesLead")}>
        {isOn ? (
          <Button look="secondary" small icon={Plus} onClick={() => setAdding(true)}>
            {t("add")}
          </Button>
        ) : (
          <MemoryOff />
        )}
        <Timeline agent={agent} shelf="beliefs" onOpen={setOpenId} />
      </Section>
      {openId && <MemoryDialog id={openId} onOpen={setOpenId} />}
      {adding && <AddMemory agent={agent} asBelief onClose={() => setAdding(false)} />}
    </div>
  );
}
