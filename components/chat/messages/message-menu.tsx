import copy from "copy-to-clipboard";
import {
  Copy,
  Eye,
  EyeOff,
  GitBranch,
  ListX,
  Pencil,
  Pin,
  PinOff,
  RotateCw,
  ScanSearch,
  SquareX,
  Trash2,
} from "lucide-react";
import { useTranslations } from "next-intl";
import { useChatStore } from "../../shell/session.ts";
import { Menu, MenuItem, type MenuProps, MenuRule } from "../../ui/menu.tsx";
import type { MessageProps } from "./message-actions.tsx";

export function MessageMenu({ menu, message, isLast, actions }: MessageProps & { menu: MenuProps }) {
  const t = useTranslations("loop");
  const { id: messageId, hidden, pinned } = message;
  const disabled = useChatStore((store) => store.leaf(message.conversationId)?.status === "streaming");
  const isReply = message.speaker === "agent";
  const hasVersions = message.siblingIds.length > 1;
  const deletion = { danger: true, disabled };
  return (
    <Menu {...menu}>
      <MenuItem icon={Pencil} onSelect={() => actions.setEditing(message)}>
        {t("edit")}
      </MenuItem>
      <MenuItem icon={Copy} onSelect={() => copy(message.text)}>
        {t("copy")}
      </MenuItem>
      {isReply && (
        <MenuItem icon={RotateCw} disabled={disabled} onSelect={() => actions.retry(messageId)}>
          {t("anotherVersion")}
        </MenuItem>
      )}
      {!isLast && (
        <MenuItem icon={GitBranch} disabled={disabled} onSelect={() => actions.branchFrom(messageId)}>
          {t("branch")}
        </MenuItem>
      )}
      <MenuRule />
      <MenuItem
        icon={pinned ? PinOff : Pin}
        disabled={disabled}
        onSelect={() => actions.mark({ messageId, pinned: !pinned })}
      >
        {t(pinned ? "unpin" : "pin")}
      </MenuItem>
      <MenuItem
        icon={hidden ? Eye : EyeOff}
        disabled={disabled || message.withheld}
        onSelect={() => actions.mark({ messageId, hidden: !hidden })}
      >
        {t(hidden ? "unhide" : "hide")}
      </MenuItem>
      {isReply && (
        <MenuItem icon={ScanSearch} onSelect={() => actions.explain(messageId)}>
          {t("why")}
        </MenuItem>
      )}
      <MenuRule />
      {!(isLast && hasVersions) && (
        <MenuItem icon={Trash2} {...deletion} onSelect={() => actions.delete(messageId, "message")}>
          {t("deleteMessage")}
        </MenuItem>
      )}
      {hasVersions && (
        <MenuItem icon={SquareX} {...deletion} onSelect={() => actions.delete(messageId, "version")}>
          {t("deleteVersion")}
        </MenuItem>
      )}
      {(hasVersions || !isLast) && (
        <MenuItem icon={ListX} {...deletion} onSelect={() => actions.delete(messageId, "onward")}>
          {t(isLast ? "deleteVersions" : "deleteOnward")}
        </MenuItem>
      )}
    </Menu>
  );
}
