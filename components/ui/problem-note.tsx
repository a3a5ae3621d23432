import { CircleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { Detail } from "#contracts/errors.ts";
import { type Problem, problemOf } from "../api/problem.ts";

/** The keys that are typed are those of English, which has no `reasons`. */
interface Reworder {
  (key: string, values: object): string;
  has(key: string): boolean;
}

/** An error's detail in the reader's language, where it has a wording there. English is the detail itself. */
export function useDetail(): (problem: Detail) => string | undefined {
  const t = useTranslations() as unknown as Reworder;
  return ({ detail, reason }) =>
    reason && t.has(`reasons.${reason.key}`) ? t(`reasons.${reason.key}`, reason.values) : detail;
}

/** Says what went wrong and what to do. `children` are the buttons that do it. */
export function ProblemNote({ problem, children }: { problem: Problem; children?: ReactNode }) {
  const t = useTranslations("errors");
  const detail = useDetail()(problem);
  return (
    <div role="alert" className="flex gap-2.5 rounded-2xl bg-danger-tint p-3.5 text-start text-sm">
      <CircleAlert className="mt-0.5 size-4 shrink-0 text-danger" />
      <div className="min-w-0 space-y-1">
        <p>{t(problem.code)}</p>
        {detail && <p className="wrap-anywhere text-muted">{detail}</p>}
        {children && <div className="flex flex-wrap gap-2 pt-1.5">{children}</div>}
      </div>
    </div>
  );
}

/** The note for a request's error, if it has one. */
export function ErrorNote({ error, children }: { error: unknown; children?: ReactNode }) {
  return error ? <ProblemNote problem={problemOf(error)}>{children}</ProblemNote> : null;
}

/** For an action that has no form of its own to show an error in. */
export function useErrorToast(): (error: unknown) => void {
  const t = useTranslations("errors");
  const detailOf = useDetail();
  return (error) => {
    const problem = problemOf(error);
    toast.error(t(problem.code), { description: detailOf(problem) });
  };
}
