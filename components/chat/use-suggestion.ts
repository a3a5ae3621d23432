import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { v7 as newId } from "uuid";
import { api } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { type Draft, useDraft } from "./use-draft.ts";

/** Has the model write the user's line into the composer. What they had typed stays one click away. */
export function useSuggestion(conversationId: string, draft: Draft) {
  const own = useDraft(`${conversationId}:own`);
  const showError = useErrorToast();
  const running = useRef<AbortController>(undefined);
  const lastSuggested = useRef<string>(undefined);
  const { mutate, isPending } = useMutation({
    async mutationFn(typed: string) {
      running.current = new AbortController();
      const request = { id: newId(), conversationId, draft: typed };
      const { text } = await api.chat.suggestLine.mutate(request, { signal: running.current.signal });
      own.setText(typed);
      draft.setText(text);
      lastSuggested.current = text;
    },
    onError: (error) => running.current?.signal.aborted || showError(error),
  });
  useEffect(() => () => running.current?.abort(), []);

  return {
    isWriting: isPending,
    /** Asked again, it starts from the user's own words rather than from its last attempt. */
    write: () => mutate(draft.text === lastSuggested.current ? own.text : draft.text),
    cancel: () => running.current?.abort(),
    hasOwnDraft: own.text !== "",
    takeBack() {
      draft.setText(own.text);
      own.setText("");
    },
    forget: () => own.setText(""),
  };
}
