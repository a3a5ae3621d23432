import { useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { useTRPC } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";

/** What every change to a lorebook shares. `options` are for its mutation. */
export function useLoreChange() {
  const t = useTranslations("lore");
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const onError = useErrorToast();
  const refresh = () => queryClient.invalidateQueries(trpc.lore.pathFilter());
  const offerUndo = (message: string, undo: () => Promise<unknown>) =>
    toast(message, {
      duration: 10_000,
      action: { label: t("undo"), onClick: () => undo().then(refresh, onError) },
    });
  return { refresh, offerUndo, options: { onSuccess: refresh, onError } };
}
