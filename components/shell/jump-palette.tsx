import { Command } from "cmdk";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { settingsPagesFor } from "../settings/settings-pages.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { previewOf } from "./conversation-row.tsx";
import { useNavigate, useStartChat } from "./navigation.tsx";
import { useChatStore, useSession } from "./session.ts";

// Items are named by id, so only their keywords are searched.
const byKeywords = (_id: string, search: string, keywords: string[] = []) =>
  Number(keywords.join(" ").toLowerCase().includes(search.trim().toLowerCase()));

export function JumpPalette({ onClose }: { onClose(): void }) {
  const t = useTranslations();
  const { account, agents } = useSession();
  const conversations = useChatStore((store) => store.list());
  const navigate = useNavigate();
  const startChat = useStartChat();

  const item = (id: string, keywords: string[], go: () => void, picture?: ReactNode) => (
    <Command.Item
      key={id}
      value={id}
      keywords={keywords}
      onSelect={() => {
        go();
        onClose();
      }}
      className="flex min-h-11 cursor-pointer items-center gap-3 rounded-xl px-3 data-[selected=true]:bg-tint"
    >
      {picture}
      <span className="shrink-0">{keywords[0]}</span>
      <span className="truncate text-muted text-sm">{keywords[1]}</span>
    </Command.Item>
  );

  return (
    <Dialog title={t("shell.jump")} onClose={onClose} bare>
      <Command label={t("shell.jump")} filter={byKeywords} loop>
        <Command.Input
          placeholder={t("shell.jumpHint")}
          className="h-14 w-full border-b ps-5 pe-14 outline-none"
        />
        <Command.List label={t("shell.jump")} className="max-h-[60dvh] overflow-y-auto p-2">
          <Command.Empty className="p-6 text-center text-muted text-sm">{t("shell.jumpEmpty")}</Command.Empty>
          {conversations.map((conversation) => {
            const agent = agents.find(({ id }) => id === conversation.agentId);
            const go = () => navigate(`/chat/${conversation.id}`);
            const words = agent && [agent.name, previewOf(conversation)];
            return words && item(conversation.id, words, go, <Portrait agent={agent} className="size-7" />);
          })}
          {agents.map((agent) =>
            item(
              agent.id,
              [t("shell.newChatWith", { name: agent.name }), agent.world.name],
              () => startChat.mutate(agent.handle),
              <Portrait agent={agent} className="size-7" />,
            ),
          )}
          {settingsPagesFor(account).map(({ href, name, icon: Icon }) =>
            item(
              href,
              [t(`settings.pages.${name}`), t("shell.settings")],
              () => navigate(href),
              <Icon className="mx-1 size-5 text-muted" />,
            ),
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}
