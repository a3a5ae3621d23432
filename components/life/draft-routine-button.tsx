import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import type { Locale } from "#contracts/locale.ts";
import type { Routine } from "#contracts/routine.ts";
import { api } from "../api/client.ts";
import { useCancellation } from "../models/use-cancellation.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

interface DraftRoutineButtonProps {
  agentId: string;
  locale: Locale;
  routine: Routine;
  onChange(routine: Routine): void;
}

/** Asks the model for a routine, which takes the place of the one in the form. It stands in a row that wraps. */
export function DraftRoutineButton({ agentId, locale, routine, onChange }: DraftRoutineButtonProps) {
  const t = useTranslations();
  const cancellation = useCancellation();
  const drafting = useMutation({
    mutationFn: () => api.agents.draftRoutine.mutate({ agentId, locale }, { signal: cancellation.begin() }),
    onSuccess(entries) {
      onChange({ ...routine, entries });
      toast(t("routine.drafted"), { action: { label: t("editor.undo"), onClick: () => onChange(routine) } });
    },
  });
  function cancel(): void {
    drafting.reset();
    cancellation.cancel();
  }
  return (
    <>
      {/* One button for both, so that the keyboard stays on it. */}
      <Button
        look="secondary"
        small
        icon={drafting.isPending ? undefined : Sparkles}
        onClick={drafting.isPending ? cancel : () => drafting.mutate()}
      >
        {t(drafting.isPending ? "routine.stopDrafting" : "routine.draft")}
      </Button>
      <p role="status" className="flex items-center gap-1.5 text-muted text-sm empty:sr-only">
        {drafting.isPending && (
          <>
            <Spinner />
            {t("editor.idea.drafting")}
          </>
        )}
      </p>
      <div className="w-full empty:hidden">
        <ErrorNote error={drafting.error} />
      </div>
    </>
  );
}
