import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { GovernedMemory } from "#contracts/governance.ts";
import { useTRPC } from "../api/client.ts";
import { useRefreshMemories } from "../memory/use-refresh-memories.ts";
import { Button } from "../ui/button.tsx";
import { useErrorToast } from "../ui/problem-note.tsx";
import type { ConsoleHandlers, Decision } from "./decision-dialog.tsx";

/** The next step for some records. A moderator acts only on what they can read, so sealed ones are opened first. */
export function RecordActions({
  memories,
  onDecide,
}: Pick<ConsoleHandlers, "onDecide"> & { memories: GovernedMemory[] }) {
  const t = useTranslations("governance");
  const admit = useMutation(
    useTRPC().governance.admit.mutationOptions({ onSettled: useRefreshMemories(), onError: useErrorToast() }),
  );
  const ids = memories.map(({ id }) => id);
  const sealedIds = memories.flatMap(({ id, sealed }) => (sealed ? id : []));
  const step = (type: Decision["type"], ids: string[]) => (
    <Button small look="secondary" onClick={() => onDecide({ type, ids })}>
      {t(`${type}.open`)}
    </Button>
  );
  if (memories.every(({ standing }) => standing === "withdrawn")) return null;
  if (sealedIds.length > 0) return step("breakGlass", sealedIds);
  if (!memories.every(({ standing }) => standing === "candidate")) return step("invalidate", ids);
  return (
    <div className="flex gap-2">
      <Button small busy={admit.isPending} onClick={() => admit.mutate({ ids })}>
        {t("admit")}
      </Button>
      {step("refuse", ids)}
    </div>
  );
}
