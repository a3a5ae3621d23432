import { useTranslations } from "next-intl";
import { useState } from "react";
import { toast } from "sonner";
import type { Message } from "#contracts/conversation.ts";
import { useSession } from "../shell/session.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { threadActions } from "./state/thread-actions.ts";
import { useThreadWindow } from "./use-thread-window.ts";
import { useWayBack } from "./use-way-back.ts";

export const undoOfferMs = 10_000;

/** One conversation's thread on screen: what shows, what is being done to it, and what can be. */
export function useThread(conversationId: string) {
  const t = useTranslations("loop");
  const { store } = useSession();
  const showError = useErrorToast();
  const { control, ...shown } = useThreadWindow(conversationId);
  const [editing, setEditing] = useState<Message | null>(null);
  const [explainedId, explain] = useState<string | null>(null);
  const { wayBackId, wayBack } = useWayBack(conversationId);
  // Made once, so that no row renders again because of them.
  const [actions] = useState(() => ({
    ...threadActions(store, conversationId, control, {
      showError,
      wayBack,
      offerUndo: (count, onClick) =>
        toast(t("deleted", { count }), { duration: undoOfferMs, action: { label: t("undo"), onClick } }),
    }),
    setEditing,
    explain,
  }));
  return { ...shown, editing, explainedId, wayBackId, actions };
}

export type ThreadState = ReturnType<typeof useThread>;
export type ThreadActions = ThreadState["actions"];
