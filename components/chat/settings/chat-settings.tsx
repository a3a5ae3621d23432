import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { ConversationFields } from "#contracts/chat-requests.ts";
import type { Conversation } from "#contracts/conversation.ts";
import { limits } from "#contracts/limits.ts";
import { api } from "../../api/client.ts";
import { problemOf } from "../../api/problem.ts";
import { useSession } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";
import { PromptFields } from "./prompt-fields.tsx";
import { updateConversation } from "./use-update-conversation.ts";

interface ChatSettingsProps {
  conversation: Conversation;
  titleOnly: boolean;
  onClose(): void;
}

export function ChatSettings({ conversation, titleOnly, onClose }: ChatSettingsProps) {
  const t = useTranslations();
  const { store } = useSession();
  const conversationId = conversation.id;
  const [seen, setSeen] = useState(conversation);
  const [changes, setChanges] = useState<Partial<ConversationFields>>({});
  const fields = { ...seen, ...changes };
  const change = (more: Partial<ConversationFields>) => setChanges({ ...changes, ...more });
  const save = useMutation({
    mutationFn: () => updateConversation(conversationId, changes, seen),
    onSuccess(state) {
      store.merge(state);
      onClose();
    },
    async onError(error) {
      if (problemOf(error).code !== "EDIT_CONFLICT") return;
      // The user has now been told, so saving again is their choice to replace the other value.
      store.merge(await api.chat.thread.query({ conversationId }));
      setSeen(store.conversation(conversationId) ?? seen);
    },
  });
  return (
    <Dialog title={t(titleOnly ? "loop.rename" : "loop.settings.title")} onClose={onClose}>
      <Form onSubmit={() => save.mutate()}>
        <TextField
          label={t("loop.settings.name")}
          maxLength={limits.titleCharacters}
          value={fields.title}
          onChange={({ target }) => change({ title: target.value })}
        />
        {!titleOnly && <PromptFields conversationId={conversationId} fields={fields} onChange={change} />}
        <ErrorNote error={save.error} />
        <div className="flex justify-end gap-2">
          <Button look="quiet" onClick={onClose}>
            {t("common.cancel")}
          </Button>
          <Button type="submit" busy={save.isPending}>
            {t("common.save")}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
