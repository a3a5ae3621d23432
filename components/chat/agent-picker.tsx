import { useTranslations } from "next-intl";
import { useState } from "react";
import { AgentCard, AgentGrid, cardClasses } from "../agents/agent-grid.tsx";
import { useLibrary, wholeLibrary } from "../agents/use-library.ts";
import { useRememberAgents } from "../shell/agent-views.ts";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { AppLink, useStartChat } from "../shell/navigation.tsx";
import { SearchBox } from "../ui/search-box.tsx";

export function AgentPicker() {
  const t = useTranslations();
  const [words, setWords] = useState("");
  const library = useLibrary({ ...wholeLibrary, words });
  const remember = useRememberAgents();
  const startChat = useStartChat();
  return (
    <div className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-6 px-4 py-4 md:px-8 md:py-16">
        <header className="space-y-2">
          <BackToChats />
          <h1 className="font-serif text-3xl">{t("picker.title")}</h1>
          <p className="text-muted">{t("picker.lead")}</p>
        </header>
        <SearchBox label={t("gallery.search")} value={words} onChange={setWords} />
        <AgentGrid library={library}>
          {(agent) => (
            <button
              type="button"
              disabled={startChat.isPending}
              onClick={() => {
                remember([agent]);
                startChat.mutate(agent.handle);
              }}
              className={cardClasses}
            >
              <AgentCard agent={agent} />
            </button>
          )}
        </AgentGrid>
        {library.agents?.length === 0 && (
          <p role="status" className="text-center text-muted">
            {t("gallery.noMatch")}{" "}
            <AppLink href="/agents/new" className="text-accent underline underline-offset-2">
              {t("gallery.new")}
            </AppLink>
          </p>
        )}
      </div>
    </div>
  );
}
