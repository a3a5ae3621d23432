import { useTranslations } from "next-intl";
import { useState } from "react";
import { AgentCard, AgentGrid, cardClasses } from "../agents/agent-grid.tsx";
import { useLibrary, wholeLibrary } from "../agents/use-library.ts";
import { Dialog } from "../ui/dialog.tsx";
import { SearchBox } from "../ui/search-box.tsx";

export function ChooseAgentDialog({
  onChoose,
  onClose,
}: {
  onChoose(handle: string): void;
  onClose(): void;
}) {
  const t = useTranslations();
  const [words, setWords] = useState("");
  const library = useLibrary({ ...wholeLibrary, words });
  return (
    <Dialog title={t("transfer.whoseChat")} onClose={onClose}>
      <SearchBox label={t("gallery.search")} className="mb-4" onChange={setWords} />
      <AgentGrid library={library}>
        {(agent) => (
          <button
            type="button"
            className={cardClasses}
            onClick={() => {
              onChoose(agent.handle);
              onClose();
            }}
          >
            <AgentCard agent={agent} />
          </button>
        )}
      </AgentGrid>
      {library.agents?.length === 0 && <p className="text-center text-muted">{t("gallery.noMatch")}</p>}
    </Dialog>
  );
}
