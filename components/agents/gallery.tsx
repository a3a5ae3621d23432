import { useQuery } from "@tanstack/react-query";
import { MessageCircle, Plus, Users } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useTRPC } from "../api/client.ts";
import { useRememberAgents } from "../shell/agent-views.ts";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { AppLink, useNavigate, useResumeChat } from "../shell/navigation.tsx";
import { ImportButton } from "../transfer/import-button.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { AgentCard, AgentGrid, cardClasses } from "./agent-grid.tsx";
import { GalleryFilters } from "./gallery-filters.tsx";
import { libraryAge, useLibrary, wholeLibrary } from "./use-library.ts";

export function Gallery() {
  const t = useTranslations("gallery");
  const [filter, setFilter] = useState(wholeLibrary);
  const library = useLibrary(filter);
  const survey = useQuery(useTRPC().agents.survey.queryOptions(undefined, libraryAge)).data;
  const navigate = useNavigate();
  const remember = useRememberAgents();
  const resumeChat = useResumeChat();
  const searching = filter.words !== "" || filter.tags.length > 0;

  const waysToAdd = (
    <div className="flex flex-wrap gap-2">
      <ImportButton />
      <Button icon={Plus} onClick={() => navigate("/agents/new")}>
        {t("new")}
      </Button>
    </div>
  );
  return (
    <div className="min-w-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]">
      <div className="mx-auto max-w-6xl space-y-5 px-4 pt-4 pb-12 md:px-8 md:pt-10">
        <header className="flex flex-wrap items-center gap-x-1 gap-y-3">
          <BackToChats />
          <div className="flex flex-1 items-baseline gap-3">
            <h1 className="whitespace-nowrap font-serif text-3xl">{t("title")}</h1>
            {survey && (
              <p className="whitespace-nowrap pe-3 text-muted text-sm">
                {t("count", { count: survey.size })}
              </p>
            )}
          </div>
          {waysToAdd}
        </header>
        <GalleryFilters
          filter={filter}
          onChange={setFilter}
          commonTags={survey?.tags.map(({ tag }) => tag) ?? []}
        />
        <AgentGrid library={library}>
          {(agent) => (
            <>
              <AppLink href={`/agents/${agent.handle}`} className={cardClasses}>
                <AgentCard agent={agent} />
                {agent.shared && (
                  <span title={t("shared")} className="absolute start-2 top-2 rounded-full bg-card/90 p-1.5">
                    <Users className="size-3.5" />
                    <span className="sr-only">{t("shared")}</span>
                  </span>
                )}
              </AppLink>
              <IconButton
                icon={MessageCircle}
                look="primary"
                label={t("chatWith", { name: agent.name })}
                disabled={resumeChat.isPending}
                onClick={() => {
                  remember([agent]);
                  resumeChat.mutate(agent);
                }}
                className="absolute end-2 top-2 pointer-fine:not-group-hover/card:not-group-focus-within/card:opacity-0"
              />
            </>
          )}
        </AgentGrid>
        {library.agents?.length === 0 && (
          <div role="status" className="mx-auto flex max-w-sm flex-col items-center gap-3 py-12 text-center">
            <p className="font-serif text-xl">{t(searching ? "noMatch" : "empty")}</p>
            <p className="text-muted text-sm">{t(searching ? "noMatchHint" : "emptyHint")}</p>
            {searching ? (
              <Button look="secondary" onClick={() => setFilter(wholeLibrary)}>
                {t("showAll")}
              </Button>
            ) : (
              waysToAdd
            )}
          </div>
        )}
      </div>
    </div>
  );
}
