import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useFormatter, useLocale, useTranslations } from "next-intl";
import type { BrowseRequest } from "#contracts/memory-requests.ts";
import { useTRPC } from "../api/client.ts";
import { ListEnd } from "../ui/list-end.tsx";
import { MemoryRows } from "./memory-card.tsx";

type TimelineProps = Pick<BrowseRequest, "shelf" | "conversationId"> & {
  agent: { id: string; name: string };
  words?: string;
  onOpen(id: string): void;
};

/** Records day by day, or for some words the best first. */
export function Timeline({ agent, words = "", onOpen, ...filter }: TimelineProps) {
  const t = useTranslations("memory");
  const format = useFormatter();
  const query = useInfiniteQuery(
    useTRPC().memory.list.infiniteQueryOptions(
      { ...filter, agentId: agent.id, words, locale: useLocale() },
      { getNextPageParam: (page) => page.nextCursor, placeholderData: keepPreviousData, staleTime: 0 },
    ),
  );
  const memories = query.data?.pages.flatMap((page) => page.memories) ?? [];
  const days = Map.groupBy(memories, ({ at }) =>
    words ? t("bestFirst") : format.dateTime(new Date(at), { dateStyle: "full" }),
  );
  const empty = words ? t("nothingFound") : t(`empty.${filter.shelf}`, { name: agent.name });
  return (
    <div className="space-y-5">
      {[...days].map(([day, ofDay]) => (
        <section key={day} className="space-y-2">
          <h2 className="px-1 font-serif text-muted">{day}</h2>
          <MemoryRows memories={ofDay} onOpen={onOpen} />
        </section>
      ))}
      <ListEnd query={query} empty={memories.length === 0 && empty} />
    </div>
  );
}
