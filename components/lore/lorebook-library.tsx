"use client";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { useState } from "react";
import type { LorebookView } from "#contracts/lore.ts";
import { exportPath } from "#contracts/transfer.ts";
import { useTRPC } from "../api/client.ts";
import { AppLink } from "../shell/navigation.tsx";
import { TitledPage } from "../shell/titled-page.tsx";
import { ImportButton } from "../transfer/import-button.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { BookSpine } from "./book-spine.tsx";
import { useLinkedAgents } from "./linked-agents.tsx";
import { NewLorebookButton } from "./new-lorebook-button.tsx";

const searchableFrom = 8;

export function LorebookLibrary() {
  const t = useTranslations("lore");
  const books = useQuery(useTRPC().lore.list.queryOptions());
  const [search, setSearch] = useState("");
  const all = books.data ?? [];
  const shown = all.filter(({ fields }) => fields.name.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <TitledPage title={t("title")}>
      <p className="text-muted">{t("lead")}</p>
      <div className="flex flex-wrap gap-2">
        <NewLorebookButton />
        <ImportButton />
      </div>
      <LoadProblem query={books} />
      {all.length >= searchableFrom && <SearchBox label={t("search")} value={search} onChange={setSearch} />}
      {shown.length > 0 && (
        <ul className="divide-y rounded-2xl border bg-card">
          {shown.map((book) => (
            <BookRow key={book.id} book={book} />
          ))}
        </ul>
      )}
      {books.data && shown.length === 0 && (
        <p className="rounded-2xl border border-dashed px-6 py-12 text-center text-muted text-sm">
          {t(all.length > 0 ? "noMatches" : "empty")}
        </p>
      )}
    </TitledPage>
  );
}

function BookRow({ book: { id, fields, entryCount, agentIds } }: { book: LorebookView }) {
  const t = useTranslations("lore");
  const format = useFormatter();
  const names = useLinkedAgents(agentIds).map(({ name }) => name);
  const linked = names.length > 0 ? t("usedWith", { names: format.list(names) }) : t("unlinked");
  return (
    <li className="flex items-center gap-1 pe-3">
      <AppLink
        href={`/lore/${id}`}
        className="group flex min-w-0 flex-1 items-center gap-4 rounded-2xl px-4 py-3 -outline-offset-2"
      >
        <BookSpine id={id} name={fields.name} />
        <span className="min-w-0">
          <span className="block truncate font-serif text-lg group-hover:text-accent">{fields.name}</span>
          <span className="block truncate text-muted text-sm">
            {t("entryCount", { count: entryCount })} · {fields.everywhere ? t("usedEverywhere") : linked}
          </span>
        </span>
      </AppLink>
      <ButtonLink
        look="quiet"
        small
        download
        href={exportPath(id)}
        aria-label={t("exportNamed", { name: fields.name })}
      >
        <Download className="size-4" />
        <span className="max-sm:hidden">{t("export")}</span>
      </ButtonLink>
    </li>
  );
}
