import type { Presentation } from "#contracts/presentation.ts";
import { useChatStore } from "../shell/session.ts";

const recentMessages = 8;

/** How the agent last said it was, on the branch in view. */
export function useMood(conversationId: string): Presentation | null {
  return useChatStore((store) => {
    const recent = store.branch(conversationId).ids.slice(-recentMessages);
    return store.message(recent.findLast((id) => store.message(id)?.presentation))?.presentation ?? null;
  });
}
