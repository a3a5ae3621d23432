import {
  infiniteQueryOptions,
  keepPreviousData,
  useInfiniteQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useLocale } from "next-intl";
import { useEffect } from "react";
import type { AgentSearch } from "#contracts/agent-requests.ts";
import type { Locale } from "#contracts/locale.ts";
import { api, useTRPC } from "../api/client.ts";

export type LibraryFilter = Required<Pick<AgentSearch, "words" | "tags" | "order">> &
  Pick<AgentSearch, "scope">;

export const wholeLibrary: LibraryFilter = { words: "", tags: [], order: "newest" };

const pageSize = 30;
const postersOnScreen = 15;

/** The event stream tells of one's own agents. What others share arrives as the lists age. */
export const libraryAge = { staleTime: 30_000, gcTime: 3_600_000 };

function libraryQuery(filter: LibraryFilter, locale: Locale) {
  return infiniteQueryOptions({
    queryKey: [["agents", "library"], { ...filter, locale }],
    queryFn: ({ pageParam, signal }) =>
      api.agents.list.query({ ...filter, locale, cursor: pageParam, limit: pageSize }, { signal }),
    initialPageParam: 0,
    getNextPageParam: (page, _pages, skipped) => (page.length < pageSize ? undefined : skipped + pageSize),
    ...libraryAge,
  });
}

export function useLibrary(filter: LibraryFilter) {
  const query = useInfiniteQuery({ ...libraryQuery(filter, useLocale()), placeholderData: keepPreviousData });
  // An agent that is added between two pages pushes another into both.
  const agents = query.data && [
    ...new Map(query.data.pages.flat().map((agent) => [agent.id, agent])).values(),
  ];
  return { agents, query };
}

export type Library = ReturnType<typeof useLibrary>;

// A browser keeps a picture in memory only while something holds it.
const heldPosters: HTMLImageElement[] = [];

/** Fetches the gallery's first screen while the page is idle, so that opening it waits for nothing. */
export function usePreloadedLibrary(): void {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const locale = useLocale();
  useEffect(() => {
    const query = libraryQuery(wholeLibrary, locale);
    async function preload() {
      await Promise.all([
        queryClient.prefetchInfiniteQuery(query),
        queryClient.prefetchQuery(trpc.agents.survey.queryOptions(undefined, libraryAge)),
      ]);
      const firstPage = queryClient.getQueryData(query.queryKey)?.pages[0] ?? [];
      firstPage.slice(0, postersOnScreen).forEach(({ poster }, place) => {
        heldPosters[place] = Object.assign(new Image(), { fetchPriority: "low", src: poster });
      });
    }
    // Safari has no idle callback.
    const timer = setTimeout(preload, 300);
    return () => clearTimeout(timer);
  }, [trpc, queryClient, locale]);
}
