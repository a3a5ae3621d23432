import { useMutation } from "@tanstack/react-query";
import { Download, Plus, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { memoryShelves } from "#contracts/memory.ts";
import { exportPath } from "#contracts/transfer.ts";
import { useTRPC } from "../api/client.ts";
import { useSession } from "../shell/session.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { Chips } from "../ui/chips.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { AddMemory } from "./add-memory.tsx";
import { MemoryDialog } from "./memory-dialog.tsx";
import { MemoryOff } from "./memory-off.tsx";
import { MemoryStatus } from "./memory-status.tsx";
import { Timeline } from "./timeline.tsx";
import { useRefreshMemories } from "./use-refresh-memories.ts";

interface AgentMemoriesProps {
  agent: { id: string; name: string };
  /** What it opens with: one record, or only what one conversation can recall. */
  start?: { recordId?: string; conversationId?: string };
}

/** All that one agent remembers of the user. */
export function AgentMemories({ agent, start }: AgentMemoriesProps) {
  const t = useTranslations("memory");
  const { account } = useSession();
  const [typed, setTyped] = useState("");
  const [shelf, setShelf] = useState<(typeof memoryShelves)[number]>("all");
  const [conversationId, setConversationId] = useState(start?.conversationId);
  const [openId, setOpenId] = useState(start?.recordId);
  const [adding, setAdding] = useState(false);
  const erase = useMutation(useTRPC().memory.erase.mutationOptions({ onSettled: useRefreshMemories() }));
  const isOn = account.memory === "on";
  return (
    <div className="space-y-5">
      {isOn ? <MemoryStatus /> : <MemoryOff />}
      <search className="space-y-3">
        <div className="flex items-center gap-2">
          <SearchBox label={t("search")} value={typed} onChange={setTyped} />
          <Button look="secondary" icon={Plus} disabled={!isOn} onClick={() => setAdding(true)}>
            {t("add.save")}
          </Button>
        </div>
        <Chips
          label={t("show")}
          value={shelf}
          options={memoryShelves.map((each) => [each, t(`shelves.${each}`)] as const)}
          onChange={setShelf}
        />
        {conversationId && (
          <Button
            small
            look="secondary"
            icon={X}
            title={t("showAll")}
            onClick={() => setConversationId(undefined)}
          >
            {t("inOneChat")}
          </Button>
        )}
      </search>
      <Timeline
        agent={agent}
        shelf={shelf}
        words={useSettled(typed.trim())}
        conversationId={conversationId}
        onOpen={setOpenId}
      />
      <ErrorNote error={erase.error} />
      <div className="flex flex-wrap gap-2 border-t pt-4">
        <ButtonLink look="quiet" small download href={`${exportPath(agent.id)}/memories`}>
          <Download className="size-4" />
          {t("export")}
        </ButtonLink>
        <ConfirmButton
          label={t("erase")}
          question={t("eraseQuestion", { name: agent.name })}
          consequence={t("eraseHint")}
          onConfirm={() => erase.mutate({ agentId: agent.id })}
        />
      </div>
      {openId && <MemoryDialog id={openId} onOpen={setOpenId} />}
      {adding && (
        <AddMemory
          agent={agent}
          conversationId={conversationId}
          asBelief={shelf === "beliefs"}
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  );
}
