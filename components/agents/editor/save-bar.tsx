import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "../../ui/button.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";
import type { SoulDraft } from "./use-soul-draft.ts";

interface SaveBarProps {
  draft: SoulDraft;
  status: string;
  error: unknown;
  /** The button that submits the form. */
  children: ReactNode;
}

export function SaveBar({ draft, status, error, children }: SaveBarProps) {
  const t = useTranslations("editor");
  const discard = () => toast(t("discarded"), { action: { label: t("undo"), onClick: draft.discard() } });
  return (
    <div className="sticky bottom-0 -mx-1 space-y-3 border-t bg-paper px-1 py-3">
      <ErrorNote error={error} />
      <div className="flex items-center gap-2">
        <p role="status" className="min-w-0 flex-1 text-muted text-sm">
          {status}
        </p>
        {draft.unsaved && (
          <Button look="quiet" small onClick={discard}>
            {t("discard")}
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}
