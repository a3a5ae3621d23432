import { useTranslations } from "next-intl";
import { conversationKinds } from "#contracts/conversation.ts";
import { useChatStore } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { useUpdateConversation } from "./use-update-conversation.ts";

export function KindSwitch({ conversationId }: { conversationId: string }) {
  const t = useTranslations("loop.kinds");
  const kind = useChatStore((store) => store.conversation(conversationId)?.kind) ?? "companion";
  const update = useUpdateConversation(conversationId);
  return (
    <>
      <p className="text-muted">{t(`${kind}.hint`)}</p>
      <div className="flex flex-wrap gap-1.5 pt-1">
        {conversationKinds
          .filter((other) => other !== kind)
          .map((other) => (
            <Button key={other} look="secondary" small onClick={() => update.mutate({ kind: other })}>
              {t(`${other}.switchTo`)}
            </Button>
          ))}
      </div>
    </>
  );
}
