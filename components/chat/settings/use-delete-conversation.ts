import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { api } from "../../api/client.ts";
import { useNavigate } from "../../shell/navigation.tsx";
import { useSession } from "../../shell/session.ts";
import { useErrorToast } from "../../ui/problem-note.tsx";
import { undoOfferMs } from "../use-thread.ts";

export function useDeleteConversation(conversationId: string) {
  const t = useTranslations("loop");
  const { store } = useSession();
  const navigate = useNavigate();
  const showError = useErrorToast();
  const restore = () => api.chat.restore.mutate({ conversationId }).then(store.merge, showError);
  const remove = () =>
    api.chat.delete.mutate({ conversationId }).then((state) => {
      store.merge(state);
      navigate("/chat");
      toast(t("chatDeleted"), { duration: undoOfferMs, action: { label: t("undo"), onClick: restore } });
    }, showError);
  return { remove, restore };
}
