"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { useTRPC } from "../api/client.ts";
import { TitledPage } from "../shell/titled-page.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { MessageResult, TitleResult } from "./search-result.tsx";

const typingPauseMs = 150;

/** The search lives in the address, so that Back returns to its results. */
function setParameter(name: "q" | "in", value: string): void {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

export function SearchScreen() {
  const t = useTranslations("search");
  const common = useTranslations("common");
  const parameters = useSearchParams();
  const query = parameters.get("q") ?? "";
  const conversationId = parameters.get("in") ?? undefined;
  const [typed, setTyped] = useState(query);

  useEffect(() => setTyped((now) => (document.activeElement?.id === "search-words" ? now : query)), [query]);
  useEffect(() => {
    const timer = setTimeout(
      () => location.pathname === "/search" && setParameter("q", typed),
      typingPauseMs,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  const asked = query.trim() !== "";
  const results = useInfiniteQuery(
    useTRPC().search.conversations.infiniteQueryOptions(
      { query, conversationId },
      {
        enabled: asked,
        staleTime: 0,
        placeholderData: keepPreviousData,
        getNextPageParam: (page) => page.nextCursor,
      },
    ),
  );
  const pages = (asked && results.data?.pages) || [];
  const titles = pages.flatMap((page) => page.conversations);
  const messages = pages.flatMap((page) => page.messages);
  const found = titles.length + messages.length;
  const settled = results.isSuccess && !results.isPlaceholderData;

  return (
    <TitledPage title={t("title")}>
      <search className="space-y-3">
        <SearchBox
          id="search-words"
          autoFocus
          label={t("title")}
          placeholder={t("placeholder")}
          value={typed}
          onChange={setTyped}
        />
        {conversationId && (
          <Button
            small
            look="secondary"
            icon={X}
            title={t("searchAll")}
            onClick={() => setParameter("in", "")}
          >
            {t("inOneChat")}
          </Button>
        )}
      </search>
      <p role="status" className={found > 0 ? "sr-only" : "py-8 text-center text-muted"}>
        {asked ? settled && t("found", { count: found }) : t("hint")}
      </p>
      <ul className="-mx-3">
        {titles.map((title) => (
          <TitleResult key={title.conversationId} found={title} />
        ))}
        {messages.map((message) => (
          <MessageResult key={message.messageId} found={message} />
        ))}
      </ul>
      <ErrorNote error={results.error}>
        <Button look="secondary" small onClick={() => results.refetch()}>
          {common("tryAgain")}
        </Button>
      </ErrorNote>
      {asked && results.hasNextPage && (
        <Button
          look="quiet"
          className="w-full"
          busy={results.isFetchingNextPage}
          onClick={() => results.fetchNextPage()}
        >
          {t("older")}
        </Button>
      )}
    </TitledPage>
  );
}
