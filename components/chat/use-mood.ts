import type { Presentation } from "#contracts/presentation.ts";
import { useGlance } from "../life/use-glance.ts";
import { useChatStore } from "../shell/session.ts";

const recentMessages = 8;

type Mood = Pick<Presentation, "emotion"> & Partial<Presentation>;

/** How the agent last said it was: in a life turn since the user wrote, or else on the branch in view. */
export function useMood(conversationId: string): Mood | null {
  const emotion = useGlance(conversationId)?.emotion;
  const said = useChatStore((store) => {
    const recent = store.branch(conversationId).ids.slice(-recentMessages);
    return store.message(recent.findLast((id) => store.message(id)?.presentation))?.presentation ?? null;
  });
  return emotion ? { emotion } : said;
}
