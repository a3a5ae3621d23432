import { type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { useSession } from "../shell/session.ts";
import { browserStorage } from "./state/browser-storage.ts";

export interface Draft {
  text: string;
  setText(text: string): void;
  inputRef: RefObject<HTMLTextAreaElement | null>;
}

/** What is typed in a conversation's composer, kept across reloads. */
export function useDraft(conversationId: string): Draft {
  const userId = useSession().account.id;
  const drafts = useMemo(() => browserStorage(userId, "draft"), [userId]);
  const inputRef = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState("");
  // The composer can be typed in before the scripts have loaded.
  useEffect(
    () => setText(drafts.get(conversationId) + (inputRef.current?.value ?? "")),
    [drafts, conversationId],
  );
  return {
    text,
    inputRef,
    setText(typed) {
      setText(typed);
      drafts.set(conversationId, typed);
    },
  };
}
