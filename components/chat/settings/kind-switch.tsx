import { useTranslations } from "next-intl";
import { useChatStore } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { useUpdateConversation } from "./use-update-conversation.ts";

export function KindSwitch({ conversationId }: { conversationId: string }) {
  const t = useTranslations("loop.kinds");
  const kind = useChatStore((store) => store.conversation(conversationId)?.kind) ?? "companion";
  const other = kind === "story" ? "companion" : "story";
  const update = useUpdateConversation(conversationId);
  return (
    <>
      <p className="text-muted">{t(`${kind}.hint`)}</p>
      <Button look="secondary" small className="mt-1" onClick={() => update.mutate({ kind: other })}>
        {t(`${other}.switchTo`)}
      </Button>
    </>
  );
}
