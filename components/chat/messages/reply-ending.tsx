import { FastForward, RotateCw } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ErrorCode } from "#contracts/errors.ts";
import { Button, ButtonLink } from "../../ui/button.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import type { MessageProps } from "./message-actions.tsx";

const fixedInSettings: ErrorCode[] = [
  "NO_MODEL",
  "ADDRESS_NOT_ALLOWED",
  "MODEL_KEY_REJECTED",
  "MODEL_NOT_FOUND",
  "MODEL_UNREACHABLE",
  "MODEL_BAD_REQUEST",
  "MODEL_CONTEXT_FULL",
  "MODEL_QUOTA_SPENT",
  "SPENDING_CAP_REACHED",
  "LOCAL_MODEL_BAD_FILE",
  "LOCAL_MODEL_LOAD_FAILED",
];

/** Says why a reply did not reach its natural end, and offers the ways on. */
export function ReplyEnding({ message, isLast, actions }: MessageProps) {
  const t = useTranslations("chat");
  const { id, status, failure } = message;
  if (status === "complete" && message.finishReason !== "length") return null;

  const button = { look: "secondary", small: true } as const;
  const waysOn = isLast && (
    <>
      {message.text && (
        <Button {...button} icon={FastForward} onClick={() => actions.continue(id)}>
          {t("continue")}
        </Button>
      )}
      <Button {...button} icon={RotateCw} onClick={() => actions.retry(id)}>
        {t("retry")}
      </Button>
      {failure && fixedInSettings.includes(failure.code) && (
        <ButtonLink look="quiet" small href="/settings/models">
          {t("modelSettings")}
        </ButtonLink>
      )}
    </>
  );
  if (failure && isLast) {
    return (
      <div className="pt-1.5">
        <ProblemNote problem={failure}>{waysOn}</ProblemNote>
      </div>
    );
  }
  return (
    <div className="flex flex-wrap items-center gap-2 pt-1.5">
      <span className="me-1 text-muted text-sm">
        {t(`endings.${status === "streaming" ? "complete" : status}`)}
      </span>
      {waysOn}
    </div>
  );
}
