import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import type { Standstill } from "#contracts/life.ts";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { LifeTerms } from "./life-terms.tsx";
import { NotificationsLink } from "./notifications-link.tsx";
import { StandstillNote } from "./standstill-note.tsx";
import { useConfigureLife } from "./use-configure-life.ts";

/** These hold a plan back whenever it is due. The others pass, or show on the plan itself. */
const lasting: (Standstill | null)[] = ["noModel", "capReached"];

interface LifeOfferProps {
  agent: AgentView;
  isOff: boolean;
  paused: boolean;
}

/** Under a reply's waiting plans: what would keep them from happening, and the way to turn Life on. */
export function LifeOffer({ agent, isOff, paused }: LifeOfferProps) {
  const t = useTranslations("life.offer");
  const { id: agentId, name } = agent;
  const query = useQuery(useTRPC().life.overview.queryOptions({ agentId }, { staleTime: 60_000 }));
  const configure = useConfigureLife();
  const overview = query.data;
  return (
    <div className="space-y-3 border-t p-3.5 empty:hidden">
      {paused && <p className="font-medium">{t("paused")}</p>}
      {isOff && (
        <>
          <p>
            <strong className="font-medium">{t("off")}</strong> {t("question", { name })}
          </p>
          <LoadProblem query={query} />
          {overview && (
            <>
              <LifeTerms overview={overview} life={overview.relationship} />
              <Button
                small
                busy={configure.isPending}
                onClick={() => configure.mutate({ agentId, cadence: "low" })}
              >
                {t("turnOn")}
              </Button>
            </>
          )}
        </>
      )}
      {!isOff && configure.isSuccess && (
        <div role="status" className="space-y-1.5">
          <p>{t("on", { name })}</p>
          <NotificationsLink name={name} />
        </div>
      )}
      {!isOff && overview && lasting.includes(overview.relationship.standstill) && (
        <StandstillNote agent={agent} life={overview.relationship} />
      )}
    </div>
  );
}
