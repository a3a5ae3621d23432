import clsx from "clsx";
import { EyeOff, FastForward, Pencil, Pin, RotateCw } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import type { Message } from "#contracts/conversation.ts";
import { UsedButton } from "../../memory/used-button.tsx";
import { IconButton } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { MenuButton } from "../../ui/menu-button.tsx";
import { ShortTime } from "../../ui/short-time.tsx";
import type { ThreadActions } from "../use-thread.ts";
import { VersionSteps } from "./version-steps.tsx";

const MessageMenu = dynamic(() => import("./message-menu.tsx").then((module) => module.MessageMenu));

export interface MessageProps {
  message: Message;
  isLast: boolean;
  actions: ThreadActions;
}

/** What stands under a message. But for the last one, the buttons wait for a pointer or the focus. */
export function MessageActions(props: MessageProps) {
  const t = useTranslations();
  const { message, isLast, actions } = props;
  const { id, speaker, status } = message;
  // After any other ending these two stand in words, in the note that explains it.
  const mayRedo =
    isLast &&
    speaker === "agent" &&
    message.parentId &&
    status === "complete" &&
    message.finishReason !== "length";
  const badge = "flex items-center gap-1 px-2 text-muted text-xs";
  return (
    <div
      className={clsx(
        "flex min-h-8 flex-wrap items-center",
        speaker === "user" ? "flex-row-reverse" : "-ms-2",
      )}
    >
      <VersionSteps message={message} actions={actions} />
      {message.hidden && (
        <span className={badge}>
          <EyeOff className="size-3.5" />
          {t(message.withheld ? "loop.withheld" : "loop.hidden")}
        </span>
      )}
      {message.pinned && (
        <span className={badge}>
          <Pin className="size-3.5" />
          {t("loop.pinned")}
        </span>
      )}
      <span
        className={clsx(
          "flex flex-wrap items-center transition-opacity",
          speaker === "user" && "flex-row-reverse",
          !isLast &&
            "opacity-0 pointer-coarse:opacity-100 group-focus-within:opacity-100 group-hover:opacity-100 has-aria-expanded:opacity-100",
        )}
      >
        {mayRedo && (
          <>
            <IconButton small icon={RotateCw} label={t("chat.retry")} onClick={() => actions.retry(id)} />
            <IconButton
              small
              icon={FastForward}
              label={t("chat.continue")}
              onClick={() => actions.continue(id)}
            />
          </>
        )}
        <span className={clsx("flex", !isLast && "pointer-coarse:hidden")}>
          <IconButton
            small
            icon={Pencil}
            label={t("loop.edit")}
            onClick={() => actions.setEditing(message)}
          />
          {message.text && <CopyButton small text={message.text} />}
        </span>
        <MenuButton small label={t("loop.more")}>
          {(menu) => <MessageMenu menu={menu} {...props} />}
        </MenuButton>
        {message.memoriesUsed > 0 && <UsedButton message={message} />}
        <span className="flex gap-1 px-2 text-muted text-xs">
          {message.edited && `${t("loop.edited")} ·`}
          <ShortTime iso={message.createdAt} />
        </span>
      </span>
    </div>
  );
}
