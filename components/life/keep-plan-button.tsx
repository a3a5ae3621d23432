import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useRefreshLife } from "./use-refresh-life.ts";

/** For a plan that fell with the message it came from, as it does when a typo there is mended. */
export function KeepPlanButton({ hookId }: { hookId: string }) {
  const t = useTranslations("life.plans");
  const restore = useMutation(
    useTRPC().life.restore.mutationOptions({ onError: useErrorToast(), onSettled: useRefreshLife() }),
  );
  return (
    <Button
      look="secondary"
      small
      className="mt-2"
      busy={restore.isPending}
      onClick={() => restore.mutate({ hookId })}
    >
      {t("keep")}
    </Button>
  );
}
