import { useSearchParams } from "next/navigation";
import { useEffect } from "react";
import type { ThreadState } from "./use-thread.ts";

/** Goes to the message that `?message=` names. */
export function useLinkedMessage({ actions, spot }: ThreadState): void {
  const messageId = useSearchParams().get("message");
  useEffect(() => {
    if (messageId) actions.reveal(messageId);
  }, [messageId, actions]);

  // Left in the address, it would switch back to its branch on every reload.
  useEffect(() => {
    if (spot && location.search) history.replaceState(null, "", location.pathname);
  }, [spot]);
}
