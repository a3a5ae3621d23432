import {
  Archive,
  ArchiveRestore,
  Download,
  FileText,
  Keyboard,
  Pencil,
  SlidersHorizontal,
  SquarePen,
  Trash2,
  UserPen,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import type { Conversation } from "#contracts/conversation.ts";
import { exportPath } from "#contracts/transfer.ts";
import { useNavigate, useStartChat } from "../../shell/navigation.tsx";
import { Menu, MenuItem, type MenuProps, MenuRule } from "../../ui/menu.tsx";
import { useDeleteConversation } from "./use-delete-conversation.ts";
import { useUpdateConversation } from "./use-update-conversation.ts";

interface ConversationMenuProps {
  menu: MenuProps;
  agent: AgentView;
  conversation: Conversation;
  onForm(form: "rename" | "settings"): void;
  onHelp(): void;
}

export function ConversationMenu({ menu, agent, conversation, onForm, onHelp }: ConversationMenuProps) {
  const t = useTranslations("loop");
  const { id, archived } = conversation;
  const { name } = agent;
  const navigate = useNavigate();
  const startChat = useStartChat();
  const update = useUpdateConversation(id);
  const { remove } = useDeleteConversation(id);
  return (
    <Menu {...menu}>
      <MenuItem icon={SlidersHorizontal} onSelect={() => onForm("settings")}>
        {t("settings.title")}
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => onForm("rename")}>
        {t("rename")}
      </MenuItem>
      {!agent.gone && (
        <MenuItem icon={SquarePen} onSelect={() => startChat.mutate(agent.handle)}>
          {t("newChat")}
        </MenuItem>
      )}
      {!agent.gone && (
        <MenuItem icon={UserPen} onSelect={() => navigate(`/agents/${agent.handle}`)}>
          {t(agent.mayEdit ? "editAgent" : "viewAgent", { name })}
        </MenuItem>
      )}
      <MenuItem icon={Keyboard} onSelect={onHelp}>
        {t("shortcuts.title")}
      </MenuItem>
      <MenuRule />
      <MenuItem icon={Download} onSelect={() => location.assign(exportPath(id, "jsonl"))}>
        {t("exportJsonl")}
      </MenuItem>
      <MenuItem icon={FileText} onSelect={() => location.assign(exportPath(id, "markdown"))}>
        {t("exportMarkdown")}
      </MenuItem>
      <MenuRule />
      <MenuItem
        icon={archived ? ArchiveRestore : Archive}
        onSelect={() => update.mutate({ archived: !archived })}
      >
        {t(archived ? "unarchive" : "archive")}
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={remove}>
        {t("deleteChat")}
      </MenuItem>
    </Menu>
  );
}
