import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { Soul } from "#contracts/soul.ts";
import { api } from "../../api/client.ts";
import { useCancellation } from "../../models/use-cancellation.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";

/** Asks the model for a Soul from one sentence. */
export function IdeaForm({ onDrafted }: { onDrafted(soul: Soul): void }) {
  const t = useTranslations();
  const locale = useLocale();
  const cancellation = useCancellation();
  const drafting = useMutation({
    mutationFn: (idea: string) => api.agents.draft.mutate({ idea, locale }, { signal: cancellation.begin() }),
    onSuccess: onDrafted,
  });
  function cancel(): void {
    drafting.reset();
    cancellation.cancel();
  }
  return (
    <Form
      className="space-y-4 rounded-3xl border bg-shelf p-4 sm:p-5"
      onSubmit={(typed) => drafting.mutate(typed("idea"))}
    >
      <TextField
        name="idea"
        label={t("editor.idea.label")}
        hint={t("editor.idea.hint")}
        placeholder={t("editor.idea.example")}
        required
        maxLength={2000}
        autoComplete="off"
      />
      <ErrorNote error={drafting.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" look="secondary" icon={Sparkles} busy={drafting.isPending}>
          {t(drafting.isPending ? "editor.idea.drafting" : "editor.idea.draft")}
        </Button>
        {drafting.isPending && (
          <Button look="quiet" onClick={cancel}>
            {t("common.cancel")}
          </Button>
        )}
      </div>
    </Form>
  );
}
