import clsx from "clsx";
import { ChevronLeft, ChevronRight, FastForward, RotateCw } from "lucide-react";
import { useTranslations } from "next-intl";
import type { Message } from "#contracts/conversation.ts";
import { IconButton } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { ShortTime } from "../ui/short-time.tsx";
import { useReplyActions } from "./use-reply-actions.ts";

export function MessageActions({ message, isLast }: { message: Message; isLast: boolean }) {
  const t = useTranslations("chat");
  const actions = useReplyActions();
  const { id, siblingIds } = message;
  const place = siblingIds.indexOf(id);
  // After any other ending these two stand in words, in the note that explains it.
  const mayRedo =
    isLast && message.parentId && message.status === "complete" && message.finishReason !== "length";
  const step = (by: -1 | 1) => {
    const siblingId = siblingIds[place + by];
    return (
      <IconButton
        small
        icon={by < 0 ? ChevronLeft : ChevronRight}
        label={t(by < 0 ? "previousVersion" : "nextVersion")}
        disabled={!siblingId}
        onClick={() => siblingId && actions.select(siblingId)}
      />
    );
  };
  return (
    <>
      {siblingIds.length > 1 && (
        <span className="flex items-center text-muted text-xs tabular-nums">
          {step(-1)}
          {t("version", { place: place + 1, count: siblingIds.length })}
          {step(1)}
        </span>
      )}
      <span
        className={clsx(
          "flex items-center transition-opacity",
          !isLast &&
            "opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-100",
        )}
      >
        {mayRedo && (
          <>
            <IconButton
              small
              icon={RotateCw}
              label={t("retry")}
              disabled={actions.isPending}
              onClick={() => actions.retry(id)}
            />
            <IconButton
              small
              icon={FastForward}
              label={t("continue")}
              disabled={actions.isPending}
              onClick={() => actions.continue(id)}
            />
          </>
        )}
        {message.text && <CopyButton small text={message.text} />}
        <span className="flex px-2">
          <ShortTime iso={message.createdAt} />
        </span>
      </span>
    </>
  );
}
