import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTRPC } from "../api/client.ts";
import { refresher } from "../shell/refresher.ts";
import { useChatStore } from "../shell/session.ts";
import { minuteMs } from "./wall-clock.ts";

/**
 * Reads Life again for what no event tells of. A status follows the clock, a turn ends a mood, and a plan stands only
 * while the message it came from is in view.
 */
export function useFreshLife(conversationId: string): void {
  useQuery(
    useTRPC().life.glance.queryOptions(
      { conversationId },
      { staleTime: minuteMs, refetchInterval: minuteMs },
    ),
  );
  const queryClient = useQueryClient();
  const [refresh] = useState(() => refresher(queryClient, ["life"]));
  // Not while a reply is written, so that nothing competes with its first token.
  const revision = useChatStore((store) =>
    store.leaf(conversationId)?.status === "streaming"
      ? undefined
      : store.conversation(conversationId)?.revision,
  );
  const seen = useRef(revision);
  useEffect(() => {
    if (revision !== undefined && revision !== seen.current) refresh();
    seen.current = revision;
  }, [revision, refresh]);
}
