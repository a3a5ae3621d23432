"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft } from "lucide-react";
import { useTranslations } from "next-intl";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { useNavigate } from "../shell/navigation.tsx";
import { IconButton } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { BookSettings } from "./book-settings.tsx";
import { EntryBrowser } from "./entry-browser.tsx";
import { TestBox } from "./test-box.tsx";

const tabs = ["entries", "test", "settings"] as const;
// The entries and the test box stay mounted, so that a person can go back and forth between the two.
const pane = "min-h-0 flex-1 -outline-offset-2 data-[state=inactive]:hidden";
const column = "mx-auto max-w-2xl space-y-8 px-4 py-6 md:px-8";

export function LorebookScreen({ bookId }: { bookId: string }) {
  const t = useTranslations("lore");
  const navigate = useNavigate();
  const query = useQuery(useTRPC().lore.book.queryOptions({ bookId }));
  const [tab, setTab] = useState("entries");
  const [entryId, setEntryId] = useState<string>();
  const book = query.data;
  const openEntry = (id: string) => {
    setEntryId(id);
    setTab("entries");
  };
  return (
    <Tabs.Root value={tab} onValueChange={setTab} className="flex min-w-0 flex-1 flex-col">
      <header className="flex flex-wrap items-center gap-x-1 border-b ps-2 pe-4 md:pe-6">
        <IconButton icon={ChevronLeft} label={t("title")} onClick={() => navigate("/lore")} />
        <h1 className="min-w-0 flex-1 truncate font-serif text-xl leading-14 sm:leading-16">
          {book?.fields.name ?? t("title")}
        </h1>
        {book && (
          <Tabs.List className="flex gap-6 self-stretch ps-3 max-sm:w-full">
            {tabs.map((name) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="min-h-10 border-transparent border-b-2 font-medium text-muted text-sm -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
              >
                {t(`tabs.${name}`)}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
        )}
      </header>
      <div className="p-4 empty:hidden">
        <LoadProblem query={query} />
      </div>
      {book && (
        <>
          <Tabs.Content value="entries" forceMount className={`${pane} flex`}>
            <EntryBrowser book={book} entryId={entryId} onSelect={setEntryId} />
          </Tabs.Content>
          <Tabs.Content value="test" forceMount className={`${pane} overflow-y-auto`}>
            <div className={column}>
              <TestBox bookId={bookId} onOpen={openEntry} />
            </div>
          </Tabs.Content>
          <Tabs.Content value="settings" className={`${pane} overflow-y-auto`}>
            <div className={column}>
              <BookSettings book={book} />
            </div>
          </Tabs.Content>
        </>
      )}
    </Tabs.Root>
  );
}
