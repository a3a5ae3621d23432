import { useQueries } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import type { LorebookView } from "#contracts/lore.ts";
import { AgentCard, AgentGrid, cardClasses } from "../agents/agent-grid.tsx";
import { useLibrary, wholeLibrary } from "../agents/use-library.ts";
import { Row, Rows } from "../settings/section.tsx";
import { agentViewQuery } from "../shell/agent-views.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { UnlinkButton, useSetLink } from "./unlink-button.tsx";

export function useLinkedAgents(agentIds: string[]): AgentView[] {
  const locale = useLocale();
  return useQueries({ queries: agentIds.map((id) => agentViewQuery(id, locale)) }).flatMap(
    ({ data }) => data ?? [],
  );
}

export function LinkedAgents({ book }: { book: LorebookView }) {
  const t = useTranslations("lore.links");
  const agents = useLinkedAgents(book.agentIds);
  const setLink = useSetLink();
  const [choosing, setChoosing] = useState(false);
  const link = (agentId: string) => {
    setLink.mutate({ bookId: book.id, agentId, linked: true });
    setChoosing(false);
  };
  return (
    <>
      <Rows empty={t("noAgents")}>
        {agents.map(({ id, name, tagline }) => (
          <Row key={id} title={name} detail={tagline}>
            <UnlinkButton name={name} bookId={book.id} agentId={id} />
          </Row>
        ))}
      </Rows>
      <Button look="secondary" icon={Plus} onClick={() => setChoosing(true)}>
        {t("addAgent")}
      </Button>
      {choosing && (
        <Dialog title={t("addAgent")} onClose={() => setChoosing(false)}>
          <AgentChoice onChoose={link} />
        </Dialog>
      )}
    </>
  );
}

function AgentChoice({ onChoose }: { onChoose(agentId: string): void }) {
  const t = useTranslations("lore.links");
  const [words, setWords] = useState("");
  const library = useLibrary({ ...wholeLibrary, words });
  return (
    <div className="space-y-4">
      <SearchBox label={t("findAgent")} value={words} onChange={setWords} />
      {library.agents?.length === 0 && <p className="text-center text-muted text-sm">{t("noSuchAgent")}</p>}
      <AgentGrid library={library}>
        {(agent) => (
          <button type="button" className={cardClasses} onClick={() => onChoose(agent.id)}>
            <AgentCard agent={agent} />
          </button>
        )}
      </AgentGrid>
    </div>
  );
}
