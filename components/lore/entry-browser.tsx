import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Pin, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useRef, useState } from "react";
import { VList, type VListHandle } from "virtua";
import { limits } from "#contracts/limits.ts";
import type { LorebookView } from "#contracts/lore.ts";
import { useTRPC } from "../api/client.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { EntryEditor } from "./entry-editor.tsx";
import { SlowKeys } from "./slow-keys.tsx";
import { useLoreChange } from "./use-lore-change.ts";

interface Selection {
  entryId: string | undefined;
  onSelect(entryId: string | undefined): void;
}

const searchPauseMs = 200;
const rowPx = 60;

function useEntryPage(bookId: string, search: string, page: number) {
  const options = { placeholderData: keepPreviousData, staleTime: 30_000 };
  return useQuery(useTRPC().lore.entries.queryOptions({ bookId, search, page }, options));
}

/** The list beside the chosen entry's form. A narrow screen shows one of the two. */
export function EntryBrowser({ book, entryId, onSelect }: { book: LorebookView } & Selection) {
  const t = useTranslations("lore");
  const trpc = useTRPC();
  const bookId = book.id;
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const firstPage = useEntryPage(bookId, search, 0);
  const slowKeys = useQuery(trpc.lore.slowKeys.queryOptions({ bookId }));
  const add = useMutation(trpc.lore.addEntry.mutationOptions(useLoreChange().options));
  const list = useRef<VListHandle>(null);
  const total = firstPage.data?.total ?? 0;

  useEffect(() => {
    const timer = setTimeout(setSearch, searchPauseMs, typed.trim());
    return () => clearTimeout(timer);
  }, [typed]);

  const addEntry = () => {
    setTyped("");
    setSearch("");
    add.mutate(
      { bookId },
      {
        onSuccess({ id }) {
          onSelect(id);
          requestAnimationFrame(() => list.current?.scrollToIndex(book.entryCount));
        },
      },
    );
  };

  return (
    <>
      <div
        className={clsx("w-full shrink-0 flex-col lg:flex lg:w-80 lg:border-e", entryId ? "hidden" : "flex")}
      >
        <div className="space-y-2 p-3 pb-2">
          <div className="flex items-center gap-2">
            <SearchBox label={t("entries.search")} value={typed} onChange={setTyped} />
            <IconButton
              look="primary"
              icon={Plus}
              label={t("entries.add")}
              disabled={add.isPending}
              onClick={addEntry}
            />
          </div>
          <LoadProblem query={firstPage} />
          <SlowKeys keys={slowKeys.data ?? []} onOpen={onSelect} />
          <p role="status" className="px-2 text-muted text-sm">
            {firstPage.data && t(search ? "entries.found" : "entryCount", { count: total })}
          </p>
        </div>
        {book.entryCount === 0 && (
          <div className="space-y-3 px-6 py-10 text-center text-muted text-sm">
            <p>{t("entries.empty")}</p>
            <Button small busy={add.isPending} onClick={addEntry}>
              {t("entries.addFirst")}
            </Button>
          </div>
        )}
        <VList key={search} ref={list} data={{ length: total }} itemSize={rowPx} className="min-h-0 flex-1">
          {(_, index) => <EntryRow key={index} {...{ bookId, search, index, entryId, onSelect }} />}
        </VList>
      </div>
      {entryId ? (
        <EntryEditor key={entryId} book={book} entryId={entryId} onSelect={onSelect} />
      ) : (
        <p className="m-auto max-w-xs p-6 text-center text-muted text-sm max-lg:hidden">
          {t("entries.choose")}
        </p>
      )}
    </>
  );
}

/** Each row asks for its own page, so the scrollbar can jump anywhere in a long book. */
function EntryRow({
  bookId,
  search,
  index,
  entryId,
  onSelect,
}: { bookId: string; search: string; index: number } & Selection) {
  const t = useTranslations("lore");
  const page = useEntryPage(bookId, search, Math.floor(index / limits.loreEntriesPerPage));
  const entry = page.data?.entries[index % limits.loreEntriesPerPage];
  return (
    <div className="px-2 pb-0.5" style={{ height: rowPx }}>
      {entry && (
        <button
          type="button"
          aria-current={entry.id === entryId || undefined}
          onClick={() => onSelect(entry.id)}
          className="size-full rounded-xl px-3 text-start -outline-offset-2 hover:bg-ink/5 aria-[current]:bg-tint"
        >
          <span className="flex items-center gap-2">
            <span className={clsx("truncate font-medium", !entry.enabled && "text-muted")}>
              {entry.title || entry.keys[0] || t("untitled")}
            </span>
            {entry.constant && (
              <Pin aria-label={t("entry.constant")} className="size-3.5 shrink-0 text-accent" />
            )}
            {!entry.enabled && (
              <span className="ms-auto shrink-0 rounded-full border px-2 text-muted text-xs">
                {t("entries.off")}
              </span>
            )}
          </span>
          <span className="block truncate text-muted text-sm">
            {(entry.title && entry.keys.join(", ")) || entry.preview}
          </span>
        </button>
      )}
    </div>
  );
}
