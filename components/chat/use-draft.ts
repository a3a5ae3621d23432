import { type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { useSession } from "../shell/session.ts";
import { browserStorage } from "./state/browser-storage.ts";

export interface Draft {
  text: string;
  setText(text: string): void;
  inputRef: RefObject<HTMLTextAreaElement | null>;
}

/** What is typed in a composer, kept across reloads under a key such as its conversation's id. */
export function useDraft(key: string): Draft {
  const userId = useSession().account.id;
  const drafts = useMemo(() => browserStorage(userId, "draft"), [userId]);
  const inputRef = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState("");
  // The composer can be typed in before the scripts have loaded.
  useEffect(() => setText(drafts.get(key) + (inputRef.current?.value ?? "")), [drafts, key]);
  return {
    text,
    inputRef,
    setText(typed) {
      setText(typed);
      drafts.set(key, typed);
    },
  };
}
