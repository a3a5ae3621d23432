import { Hourglass } from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import type { LifeView, Standstill } from "#contracts/life.ts";
import { AppLink } from "../shell/navigation.tsx";

const remedies: Partial<Record<Standstill, { href: string; page: "models" | "usage" | "life" }>> = {
  paused: { href: "/settings/life", page: "life" },
  noModel: { href: "/settings/models", page: "models" },
  capReached: { href: "/settings/usage", page: "usage" },
  quietHours: { href: "/settings/life", page: "life" },
};

/** Why a life that is on stands still, and where that can be changed. */
export function StandstillNote({ agent, life: { standstill } }: { agent: AgentView; life: LifeView }) {
  const t = useTranslations("life");
  if (!standstill) return null;
  const remedy = remedies[standstill];
  return (
    <p role="status" className="flex gap-2.5 rounded-2xl bg-tint px-4 py-3 text-sm">
      <Hourglass className="mt-0.5 size-4 shrink-0" />
      <span>
        {t(`standstills.${standstill}`, { name: agent.name })}{" "}
        {remedy && (
          <AppLink href={remedy.href} className="whitespace-nowrap underline underline-offset-2">
            {t(`remedies.${remedy.page}`)}
          </AppLink>
        )}
      </span>
    </p>
  );
}
