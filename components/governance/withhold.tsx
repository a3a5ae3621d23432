import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { useRefreshMemories } from "../memory/use-refresh-memories.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

/** Says when invalidated words still stand in a chat, and offers to keep them out of its prompts. */
export function Withhold({ actionId, count }: { actionId: string; count: number }) {
  const t = useTranslations("governance");
  const withhold = useMutation(
    useTRPC().governance.withhold.mutationOptions({ onSuccess: useRefreshMemories() }),
  );
  if (withhold.isSuccess)
    return (
      <p role="status" className="rounded-2xl bg-success-tint p-3 text-sm">
        {t("withheld")}
      </p>
    );
  if (count === 0) return null;
  return (
    <div className="space-y-2 rounded-2xl bg-tint p-3 text-sm">
      <p>{t("stillStands", { count })}</p>
      <Button small busy={withhold.isPending} onClick={() => withhold.mutate({ actionId })}>
        {t("withhold", { count })}
      </Button>
      <ErrorNote error={withhold.error} />
    </div>
  );
}
