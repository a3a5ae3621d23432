import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { Message } from "#contracts/conversation.ts";
import { IconButton } from "../../ui/button.tsx";
import type { ThreadActions } from "../use-thread.ts";

export function VersionSteps({ message, actions }: { message: Message; actions: ThreadActions }) {
  const t = useTranslations();
  const count = message.siblingIds.length;
  if (count < 2) return null;
  const place = message.siblingIds.indexOf(message.id) + 1;
  const writesAnother = place === count && message.speaker === "agent" && !message.deleted;
  return (
    <span className="flex items-center text-muted text-xs tabular-nums">
      <IconButton
        small
        icon={ChevronLeft}
        label={t("chat.previousVersion")}
        disabled={place === 1}
        onClick={() => actions.swipe(message, -1)}
      />
      {t("chat.version", { place, count })}
      <IconButton
        small
        icon={ChevronRight}
        label={t(writesAnother ? "loop.anotherVersion" : "chat.nextVersion")}
        disabled={place === count && !writesAnother}
        onClick={() => actions.swipe(message, 1)}
      />
    </span>
  );
}
