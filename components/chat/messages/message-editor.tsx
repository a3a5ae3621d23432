import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { v7 as newId } from "uuid";
import type { Message } from "#contracts/conversation.ts";
import { useSession } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { TextAreaField } from "../../ui/field.tsx";
import { isComposing } from "../../ui/ime.ts";
import { ErrorNote } from "../../ui/problem-note.tsx";
import { browserStorage } from "../state/browser-storage.ts";
import { keysOf } from "../use-shortcuts.ts";
import type { ThreadActions } from "../use-thread.ts";

interface MessageEditorProps {
  message: Message;
  actions: ThreadActions;
  /** Whether the message has left the thread since the editor was opened. */
  adrift?: boolean;
}

/** What is typed here lasts until it is saved or discarded, through Escape, a reload or a failure. */
export function MessageEditor({ message, actions, adrift }: MessageEditorProps) {
  const t = useTranslations("loop");
  const drafts = browserStorage(useSession().account.id, "draft");
  const [kept] = useState(() => drafts.get(message.id));
  // Each wording has its own id, so that saving it again after a lost answer makes no second version.
  const [edit, setEdit] = useState(() => ({
    id: newId(),
    messageId: message.id,
    text: kept || message.text,
  }));
  const changed = edit.text !== message.text;
  const empty = edit.text.trim() === "";

  const inputRef = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    const input = inputRef.current;
    input?.setSelectionRange(input.value.length, input.value.length);
    input?.focus();
  }, []);

  function discard(): void {
    drafts.set(message.id, "");
    actions.setEditing((editing) => (editing?.id === message.id ? null : editing));
  }
  const { mutate, isPending, error, variables } = useMutation({
    async mutationFn(how: "save" | "resend") {
      if (changed || how === "resend") await actions[how](edit);
      discard();
    },
  });
  const submit = (how: "save" | "resend") => empty || isPending || mutate(how);

  function onKeyDown(event: KeyboardEvent): void {
    const action = {
      Escape: () => actions.setEditing(null),
      "Mod+Enter": () => submit("save"),
      "Mod+Shift+Enter": () => submit(message.speaker === "user" ? "resend" : "save"),
    }[keysOf(event)];
    if (!action || isComposing(event)) return;
    event.preventDefault();
    action();
  }

  const button = (how: "save" | "resend") => ({
    small: true,
    disabled: empty || isPending,
    busy: isPending && variables === how,
    onClick: () => submit(how),
  });
  return (
    <div className="space-y-2.5 py-2">
      <TextAreaField
        ref={inputRef}
        label={t("edit")}
        hint={adrift ? t("editAdrift") : kept ? t("editKept") : undefined}
        dir="auto"
        value={edit.text}
        readOnly={isPending}
        onKeyDown={onKeyDown}
        onChange={({ target: { value: text } }) => {
          setEdit({ ...edit, id: newId(), text });
          drafts.set(message.id, text === message.text ? "" : text);
        }}
      />
      <ErrorNote error={error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button look="quiet" small onClick={discard}>
          {t(changed ? "discard" : "cancel")}
        </Button>
        {message.speaker === "user" && (
          <Button look="secondary" {...button("resend")}>
            {t("resend")}
          </Button>
        )}
        <Button {...button("save")}>{t("save")}</Button>
      </div>
    </div>
  );
}
