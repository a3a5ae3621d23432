import { useTranslations } from "next-intl";
import type { HookView } from "#contracts/hook.ts";
import { useWhen } from "./use-when.ts";

/** What may change when a waiting plan arrives: quiet hours, unanswered messages, or a model that failed. */
export function PlanNotes({ hook: { state, heldUntil, asked, failure, needsAnswer } }: { hook: HookView }) {
  const t = useTranslations("life.plans");
  const errors = useTranslations("errors");
  const when = useWhen();
  const notes = [
    state === "running" && t("running"),
    heldUntil && t("held", { when: when.at(heldUntil) }),
    asked && t("asked"),
    needsAnswer && t("needsAnswer"),
    failure && t("retrying", { problem: errors(failure.code) }),
  ].filter(Boolean);
  return notes.length > 0 && <p className="text-muted text-xs leading-5">{notes.join(" ")}</p>;
}
