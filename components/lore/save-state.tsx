import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { problemOf } from "../api/problem.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";
import type { Autosave } from "./use-autosave.ts";

type SaveState = Pick<Autosave<object>, "isSaved" | "refusals">;

export function SaveStatus({ form: { isSaved, refusals } }: { form: SaveState }) {
  const t = useTranslations("lore.saving");
  const state = isSaved ? "saved" : refusals.length > 0 ? "failed" : "busy";
  return (
    <p role="status" className="flex items-center gap-1.5 text-muted text-sm">
      {state === "saved" && <Check className="size-4" />}
      {state === "busy" && <Spinner />}
      {t(state)}
    </p>
  );
}

/** Why a change was not saved. What was typed stays in its field until the person decides. */
export function SaveProblems({ form }: { form: SaveState }) {
  const t = useTranslations();
  return form.refusals.map(({ field, error, retry, overwrite, discard }) => {
    const problem = problemOf(error);
    const isConflict = problem.code === "EDIT_CONFLICT";
    return (
      <ProblemNote key={field} problem={isConflict ? { code: "EDIT_CONFLICT" } : problem}>
        {problem.code !== "LORE_KEY_TOO_SLOW" && (
          <Button look="secondary" small onClick={isConflict ? overwrite : retry}>
            {t(isConflict ? "lore.saving.keepMine" : "common.tryAgain")}
          </Button>
        )}
        <Button look="secondary" small onClick={discard}>
          {t("lore.saving.discard")}
        </Button>
      </ProblemNote>
    );
  });
}
