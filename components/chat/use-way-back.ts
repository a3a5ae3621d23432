import { useEffect, useState } from "react";
import { useSession } from "../shell/session.ts";
import { browserStorage } from "./state/browser-storage.ts";

/** Where the thread ended before a jump to a message took it to another branch. It outlasts a reload. */
export function useWayBack(conversationId: string) {
  const userId = useSession().account.id;
  const [leafId, setLeafId] = useState("");
  // The server that draws the page first has no such storage.
  useEffect(() => setLeafId(browserStorage(userId, "wayBack").get(conversationId)), [userId, conversationId]);

  const [wayBack] = useState(() => {
    const storage = browserStorage(userId, "wayBack");
    function keep(id: string): void {
      storage.set(conversationId, id);
      setLeafId(id);
    }
    return {
      /** After several jumps, it is still the first place that the reader wants back. */
      remember: (id: string) => keep(storage.get(conversationId) || id),
      forget: () => keep(""),
    };
  });
  return { wayBackId: leafId, wayBack };
}
