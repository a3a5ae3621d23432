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
  /** For a form that can be left, which discarding then does. */
  onLeave?(): void;
  /** The button that submits the form. */
  children: ReactNode;
}

export function SaveBar({ draft, status, error, onLeave, children }: SaveBarProps) {
  const t = useTranslations();
  function discard(): void {
    if (draft.unsaved)
      toast(t("editor.discarded"), { action: { label: t("editor.undo"), onClick: draft.discard() } });
    onLeave?.();
  }
  return (
    <div className="sticky bottom-0 -mx-1 space-y-3 border-t bg-paper px-1 py-3">
      <ErrorNote error={error} />
      <div className="flex items-center gap-2">
        <p role="status" className="min-w-0 flex-1 text-muted text-sm">
          {status}
        </p>
        {(draft.unsaved || onLeave) && (
          <Button look="quiet" small onClick={discard}>
            {t(draft.unsaved ? "editor.discard" : "common.close")}
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}
