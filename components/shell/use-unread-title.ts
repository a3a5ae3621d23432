import { usePathname } from "next/navigation";
import { useEffect } from "react";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "./session.ts";

const hiddenCheckMs = 60_000;

/** Puts the number of unread messages in front of the page's title. */
export function useUnreadTitle(): void {
  const { store } = useSession();
  const pathname = usePathname();
  const conversations = useChatStore(() => store.list());

  useEffect(() => {
    // The chat on screen is about to be marked as read, and would make the title flicker with every reply.
    const count = conversations
      .filter(({ id }) => document.hidden || pathname !== `/chat/${id}`)
      .reduce((sum, { unread }) => sum + unread, 0);
    const title = (count > 0 ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
    if (title !== document.title) document.title = title;
  }, [conversations, pathname]);

  // A hidden tab has let go of its event stream, and its title is all that shows of it.
  useEffect(() => {
    const timer = setInterval(() => {
      // If it fails, the next check or the stream makes up for it.
      if (document.hidden) api.chat.list.query({}).then(store.merge, () => {});
    }, hiddenCheckMs);
    return () => clearInterval(timer);
  }, [store]);
}
