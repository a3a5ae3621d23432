import { useInfiniteQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import type { LifeScope } from "#contracts/life.ts";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { ListEnd } from "../ui/list-end.tsx";
import { JournalDays } from "./journal-days.tsx";

export function JournalSection({
  agent: { id: agentId, name },
  scope,
}: {
  agent: AgentView;
  scope: LifeScope;
}) {
  const t = useTranslations("life.journal");
  const query = useInfiniteQuery(
    useTRPC().life.journal.infiniteQueryOptions(
      { agentId, scope },
      { getNextPageParam: (page) => page.nextCursor },
    ),
  );
  const entries = query.data?.pages.flatMap((page) => page.entries) ?? [];
  return (
    <Section title={t("title")} lead={t("lead", { name })}>
      <JournalDays entries={entries} />
      <ListEnd query={query} empty={entries.length === 0 && t("empty", { name })} />
    </Section>
  );
}
