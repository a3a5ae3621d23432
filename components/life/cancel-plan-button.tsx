import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import type { HookView } from "#contracts/hook.ts";
import { api } from "../api/client.ts";
import { undoOfferMs } from "../chat/use-thread.ts";
import { Button } from "../ui/button.tsx";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";

export function CancelPlanButton({ hook: { id: hookId, reason } }: { hook: HookView }) {
  const t = useTranslations();
  const refresh = useRefreshLife();
  const onError = useErrorToast();
  const undo = () => api.life.restore.mutate({ hookId }).then(refresh, onError);
  const cancel = useMutation({
    mutationFn: () => api.life.cancel.mutate({ hookId }),
    onSuccess: () =>
      void toast(t("life.plans.canceled"), {
        duration: undoOfferMs,
        action: { label: t("loop.undo"), onClick: undo },
      }),
    onError,
    onSettled: refresh,
  });
  return (
    <Button
      look="quiet"
      small
      aria-label={t("life.plans.cancelThis", { reason })}
      busy={cancel.isPending}
      onClick={() => cancel.mutate()}
    >
      {t("common.cancel")}
    </Button>
  );
}
