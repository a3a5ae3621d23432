import { keepPreviousData, queryOptions, skipToken, useQueryClient } from "@tanstack/react-query";
import { useLocale } from "next-intl";
import { type AgentView, agentPageSize } from "#contracts/agent-view.ts";
import type { Locale } from "#contracts/locale.ts";
import { api } from "../api/client.ts";

let gathering: { ids: string[]; locale: Locale; views: Promise<AgentView[]> } | undefined;

/** The agents that are asked for in one render are fetched in one request. */
async function fetchView(id: string, locale: Locale): Promise<AgentView | null> {
  if (gathering?.locale !== locale || gathering.ids.length === agentPageSize) {
    const ids: string[] = [];
    const views = new Promise((resolve) => setTimeout(resolve)).then(() => {
      if (gathering?.ids === ids) gathering = undefined;
      return api.agents.views.query({ ids, locale });
    });
    gathering = { ids, locale, views };
  }
  gathering.ids.push(id);
  return (await gathering.views).find((view) => view.id === id) ?? null;
}

/** Its key starts like those of the `agents` router, so that it is invalidated with them. */
export function agentViewQuery(id: string | undefined, locale: Locale) {
  return queryOptions({
    queryKey: [["agents", "view"], { id, locale }],
    queryFn: id ? () => fetchView(id, locale) : skipToken,
    staleTime: Infinity,
    retry: 3,
    placeholderData: keepPreviousData,
  });
}

/** Gives `useAgent` views that came by another way, so that it need not fetch them. */
export function useRememberAgents(): (views: AgentView[]) => void {
  const queryClient = useQueryClient();
  const locale = useLocale();
  return (views) => {
    for (const view of views) {
      const { queryKey } = agentViewQuery(view.id, locale);
      if (!queryClient.getQueryData(queryKey)) queryClient.setQueryData(queryKey, view);
    }
  };
}
