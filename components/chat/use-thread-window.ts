import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef, useState } from "react";
import type { ThreadPage } from "#contracts/conversation.ts";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "../shell/session.ts";
import type { Branch } from "./state/chat-store.ts";
import { fewestShown, pageQuery } from "./state/page-query.ts";
import type { Spot, WindowControl } from "./state/thread-actions.ts";

/**
 * The stretch of the thread that is on screen, read a page at a time. It ends at the leaf, or after a jump at
 * some earlier message, so that nothing between the two has to be read.
 */
export function useThreadWindow(conversationId: string) {
  const { store } = useSession();
  const leafId = useChatStore(() => store.conversation(conversationId)?.leafId);
  // An earlier end holds only for the thread that it was chosen in.
  const [early, setEarly] = useState<{ endId: string; leafId: typeof leafId } | null>(null);
  const endId = early && early.leafId === leafId ? early.endId : undefined;
  const [held, setHeld] = useState<Branch | null>(null);
  const branch = useChatStore(() => held ?? store.branch(conversationId, endId));
  const { ids, missingId } = branch;
  const lastBranch = useRef(branch);
  useLayoutEffect(() => {
    lastBranch.current = branch;
  });
  const [spot, setSpot] = useState<Spot | null>(null);

  const [control] = useState<WindowControl>(() => ({
    hold: (holding) => setHeld(holding ? lastBranch.current : null),
    show({ pageEndId: endId, ...state }: ThreadPage) {
      store.merge(state);
      const apart = endId !== null && !store.leadsToLeaf(conversationId, endId);
      setEarly(apart ? { endId, leafId: store.conversation(conversationId)?.leafId } : null);
    },
    goTo(spot) {
      if (spot.at === "latest") setEarly(null);
      setSpot(spot);
    },
  }));

  const [wantedId, setWantedId] = useState<string | null>(null);
  const earlier = useQuery({
    ...pageQuery(store, conversationId, missingId),
    enabled:
      leafId === undefined || (missingId !== null && (ids.length < fewestShown || wantedId === missingId)),
  });
  const [passedId, setPassedId] = useState<string>();
  const later = useQuery({
    queryKey: ["thread", conversationId, "after", endId],
    enabled: endId !== undefined && passedId === endId,
    gcTime: 0,
    async queryFn({ signal }) {
      control.show(await api.chat.thread.query({ conversationId, aroundId: endId }, { signal }));
      return null;
    },
  });
  const failed = [earlier, later].find((page) => page.error && !page.isFetching);

  return {
    ids,
    spot,
    control,
    hasEarlier: missingId !== null,
    readEarlier: () => setWantedId(missingId),
    hasLater: endId !== undefined,
    readLater: () => setPassedId(endId),
    error: failed?.error ?? null,
    retry: () => void failed?.refetch(),
  };
}
