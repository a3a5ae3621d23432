import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Prose } from "../prose/prose.tsx";

interface UserBubbleProps {
  text: string;
  speakerName?: string | null;
  hidden?: boolean;
  /** What stands under the bubble. */
  children: ReactNode;
}

export function UserBubble({ text, speakerName, hidden, children }: UserBubbleProps) {
  const t = useTranslations("chat");
  return (
    <article aria-label={speakerName ?? t("you")} className="group flex flex-col items-end gap-0.5 pt-1">
      {speakerName && <p className="max-w-full truncate px-2 font-serif text-muted text-sm">{speakerName}</p>}
      <div
        className={clsx(
          "max-w-[88%] rounded-3xl rounded-ee-lg px-4 py-2",
          hidden ? "border border-edge border-dashed text-muted" : "bg-tint",
        )}
      >
        <Prose text={text} />
      </div>
      <div className="flex min-h-8 max-w-full items-center gap-1">{children}</div>
    </article>
  );
}
