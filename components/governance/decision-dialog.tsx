import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { limits } from "#contracts/limits.ts";
import { api } from "../api/client.ts";
import { FallPreview } from "../memory/fall-preview.tsx";
import { TextForm } from "../memory/text-form.tsx";
import { useRefreshMemories } from "../memory/use-refresh-memories.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { Withhold } from "./withhold.tsx";

/** A step that needs a reason. The ids are records', or for `dismiss` a report's. */
export interface Decision {
  type: "invalidate" | "breakGlass" | "dismiss" | "refuse";
  ids: string[];
}

export interface ConsoleHandlers {
  onOpen(id?: string): void;
  onDecide(decision: Decision): void;
}

async function carryOut({ type, ids }: Decision, reason: string) {
  const { governance } = api;
  if (type === "invalidate") return governance.invalidate.mutate({ ids, reason });
  if (type === "dismiss") for (const id of ids) await governance.dismissReport.mutate({ id, reason });
  else await governance[type].mutate({ ids, reason });
  return null;
}

export function DecisionDialog({ decision, onClose }: { decision: Decision; onClose(): void }) {
  const t = useTranslations("governance");
  const locale = useLocale();
  const refresh = useRefreshMemories();
  const { type, ids } = decision;
  const invalidates = type === "invalidate";
  const fall = useQuery({
    queryKey: ["invalidation", ids, locale],
    queryFn: invalidates ? () => api.governance.previewInvalidation.mutate({ ids, locale }) : skipToken,
    gcTime: 0,
  });
  const decide = useMutation({
    mutationFn: (reason: string) => carryOut(decision, reason),
    onSuccess: (outcome) => refresh().then(() => outcome ?? onClose()),
  });
  const outcome = decide.data;
  if (outcome) {
    return (
      <Dialog key="outcome" title={t("invalidate.done")} onClose={onClose}>
        <div className="space-y-4 text-sm">
          <p>{t("invalidate.outcome", { count: outcome.memoryCount })}</p>
          <Withhold actionId={outcome.actionId} count={outcome.standingMessageCount} />
          <Button look="secondary" onClick={onClose}>
            {t("done")}
          </Button>
        </div>
      </Dialog>
    );
  }
  const standing = fall.data?.standingMessageCount ?? 0;
  return (
    <Dialog title={t(`${type}.title`, { count: ids.length })} onClose={onClose}>
      <div className="space-y-4">
        <LoadProblem query={fall} />
        {fall.isLoading && <Spinner />}
        {fall.data && <FallPreview fall={fall.data} />}
        {standing > 0 && <p className="text-sm">{t("stillStands", { count: standing })}</p>}
        {(fall.data || !invalidates) && (
          <TextForm
            label={t("reason")}
            hint={t(`${type}.hint`)}
            maxLength={limits.reasonCharacters}
            action={t(`${type}.confirm`)}
            danger={type !== "dismiss"}
            request={decide}
            onSubmit={(reason) => decide.mutate(reason)}
            onCancel={onClose}
          />
        )}
      </div>
    </Dialog>
  );
}
