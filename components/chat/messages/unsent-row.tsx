import { useTranslations } from "next-intl";
import { useSession } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { ProblemNote } from "../../ui/problem-note.tsx";
import type { Unsent } from "../state/outbox.ts";
import type { Draft } from "../use-draft.ts";
import { UserBubble } from "./user-bubble.tsx";

export function UnsentRow({ unsent: { id, text, problem }, draft }: { unsent: Unsent; draft: Draft }) {
  const t = useTranslations("chat");
  const { outbox } = useSession();
  function takeBack(): void {
    draft.setText([text, draft.text].filter(Boolean).join("\n\n"));
    outbox.remove(id);
    draft.inputRef.current?.focus();
  }
  return (
    <UserBubble text={text}>
      {problem ? (
        <div className="py-1.5">
          <ProblemNote problem={problem}>
            <Button look="secondary" small onClick={() => outbox.retry((unsent) => unsent.id === id)}>
              {t("sendAgain")}
            </Button>
            <Button look="quiet" small onClick={takeBack}>
              {t("takeBack")}
            </Button>
          </ProblemNote>
        </div>
      ) : (
        <span className="pe-2 text-muted text-xs">{t("waitingToSend")}</span>
      )}
    </UserBubble>
  );
}
