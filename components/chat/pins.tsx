import { useQuery } from "@tanstack/react-query";
import { PinOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { limits } from "#contracts/limits.ts";
import { plainWords } from "#contracts/plain-words.ts";
import { api } from "../api/client.ts";
import { useChatStore, useSession } from "../shell/session.ts";
import { IconButton } from "../ui/button.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

export interface PinsProps {
  conversationId: string;
  onReveal(messageId: string): void;
  onUnpin(messageId: string): void;
}

export function Pins(props: PinsProps) {
  const t = useTranslations("loop");
  const { conversationId } = props;
  const { store } = useSession();
  const ids = useChatStore(() => store.conversation(conversationId)?.pinnedIds) ?? [];
  const unreadId = useChatStore(() => ids.find((id) => !store.message(id)));
  const { error } = useQuery({
    queryKey: ["pins", conversationId, unreadId],
    enabled: unreadId !== undefined,
    gcTime: 0,
    async queryFn() {
      store.merge(await api.chat.pins.query({ conversationId }));
      return null;
    },
  });
  const limit = limits.pinnedMessages;
  if (ids.length === 0) return <p className="text-muted">{t("noPins", { limit })}</p>;
  return (
    <>
      <ul className="space-y-1">
        {ids.map((id) => (
          <PinRow key={id} id={id} {...props} />
        ))}
      </ul>
      <ErrorNote error={error} />
      <p className="text-muted text-xs">{t("pinCount", { count: ids.length, limit })}</p>
    </>
  );
}

function PinRow({ id, conversationId, onReveal, onUnpin }: PinsProps & { id: string }) {
  const t = useTranslations("loop");
  const text = useChatStore((store) => store.message(id)?.text);
  const isElsewhere = useChatStore((store) =>
    store.conversation(conversationId)?.pinnedElsewhereIds.includes(id),
  );
  if (text === undefined) return null;
  return (
    <li className="-mx-2 flex items-start">
      <button
        type="button"
        onClick={() => onReveal(id)}
        className="min-w-0 flex-1 rounded-xl px-2 py-1.5 text-start hover:bg-ink/5"
      >
        <span className="wrap-anywhere line-clamp-3">{plainWords(text.slice(0, 2000)) || "…"}</span>
        {isElsewhere && <span className="block text-muted text-xs">{t("pinnedElsewhere")}</span>}
      </button>
      <IconButton small icon={PinOff} label={t("unpin")} onClick={() => onUnpin(id)} />
    </li>
  );
}
