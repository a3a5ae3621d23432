import { useInfiniteQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { limits } from "#contracts/limits.ts";
import type { MemorySearch } from "#contracts/memory-requests.ts";
import { useTRPC } from "../api/client.ts";
import { MemoryCard } from "../memory/memory-card.tsx";
import { ListEnd } from "../ui/list-end.tsx";
import type { ConsoleHandlers } from "./decision-dialog.tsx";
import { RecordActions } from "./record-actions.tsx";

export type Filter = Omit<MemorySearch, "cursor" | "locale">;

/** Records that can be chosen, and acted on together. */
export function RecordList({
  filter,
  empty,
  onOpen,
  onDecide,
}: ConsoleHandlers & { filter: Filter; empty: string }) {
  const t = useTranslations("governance");
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const query = useInfiniteQuery(
    useTRPC().governance.search.infiniteQueryOptions(
      { ...filter, locale: useLocale() },
      { getNextPageParam: (page) => page.nextCursor, staleTime: 0 },
    ),
  );
  const memories = query.data?.pages.flatMap((page) => page.memories) ?? [];
  const living = memories.filter(({ standing }) => standing !== "withdrawn");
  const chosen = living.filter(({ id }) => chosenIds.includes(id));
  const choose = (ids: string[]) => setChosenIds(ids.slice(0, limits.moderatedMemories));
  return (
    <div className="space-y-3">
      {living.length > 0 && (
        <div className="sticky top-0 z-10 flex min-h-12 flex-wrap items-center gap-x-3 gap-y-1 bg-paper py-2 ps-4 text-sm">
          <label className="me-auto flex min-h-8 items-center gap-3">
            <input
              type="checkbox"
              className="size-4"
              checked={chosen.length > 0}
              onChange={({ target }) => choose(target.checked ? living.map(({ id }) => id) : [])}
            />
            {t("chosen", { count: chosen.length })}
          </label>
          {chosen.length > 0 && <RecordActions memories={chosen} onDecide={onDecide} />}
        </div>
      )}
      <ul className="divide-y rounded-2xl border bg-card empty:hidden">
        {memories.map((memory, index) => (
          <li key={memory.id} className="flex items-center">
            <label className="flex self-stretch items-center ps-4 pe-1">
              <input
                type="checkbox"
                className="size-4"
                aria-label={t("choose", { number: index + 1 })}
                disabled={!living.includes(memory)}
                checked={chosen.includes(memory)}
                onChange={({ target }) =>
                  choose(
                    target.checked ? [...chosenIds, memory.id] : chosenIds.filter((id) => id !== memory.id),
                  )
                }
              />
            </label>
            <MemoryCard memory={memory} onOpen={onOpen} />
          </li>
        ))}
      </ul>
      <ListEnd query={query} empty={memories.length === 0 && empty} />
    </div>
  );
}
