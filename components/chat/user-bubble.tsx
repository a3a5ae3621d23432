import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Prose } from "./prose/prose.tsx";

/** `children` stand under the bubble. */
export function UserBubble({ text, children }: { text: string; children: ReactNode }) {
  const t = useTranslations("chat");
  return (
    <article aria-label={t("you")} className="group flex flex-col items-end gap-0.5 pt-1">
      <div className="max-w-[88%] rounded-3xl rounded-ee-lg bg-tint px-4 py-2">
        <Prose text={text} />
      </div>
      <div className="flex min-h-8 max-w-full items-center gap-1">{children}</div>
    </article>
  );
}
