import { Info, PanelRightClose, PanelRightOpen } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { useGlance } from "../life/use-glance.ts";
import { useStatus } from "../life/use-status.ts";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { useChatStore } from "../shell/session.ts";
import { IconButton } from "../ui/button.tsx";
import { MenuButton } from "../ui/menu-button.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { RouteSwitcher } from "./settings/chat-route.tsx";
import { useMood } from "./use-mood.ts";

const ConversationMenu = dynamic(() =>
  import("./settings/conversation-menu.tsx").then((module) => module.ConversationMenu),
);
const ChatSettings = dynamic(() =>
  import("./settings/chat-settings.tsx").then((module) => module.ChatSettings),
);

interface ChatHeaderProps {
  agent: AgentView;
  conversationId: string;
  panelFolded: boolean;
  onFoldPanel(): void;
  onOpenSheet(): void;
  onHelp(): void;
}

export function ChatHeader({
  agent,
  conversationId,
  panelFolded,
  onFoldPanel,
  onOpenSheet,
  onHelp,
}: ChatHeaderProps) {
  const t = useTranslations("panel");
  const mood = useMood(conversationId);
  const loop = useTranslations("loop");
  const conversation = useChatStore((store) => store.conversation(conversationId));
  const [form, setForm] = useState<"rename" | "settings" | null>(null);
  const status = useStatus(conversationId);
  const hasNews = Boolean(useGlance(conversationId)?.news);
  const where =
    status || conversation?.title ? [conversation?.title, status] : [agent.place?.name, agent.world.name];
  const about = t("about", { name: agent.name });
  return (
    <header className="flex h-14 shrink-0 items-center gap-3 border-b px-3 md:h-16 md:ps-6">
      <BackToChats />
      <Portrait agent={agent} emotion={mood?.emotion} className="size-10 max-md:-ms-2" />
      <div className="min-w-0 flex-1">
        <h1 className="truncate font-medium font-serif text-lg leading-tight">{agent.name}</h1>
        <p className="truncate text-muted text-xs first-letter:uppercase">
          {[conversation?.archived && loop("archived"), ...where].filter(Boolean).join(" · ")}
        </p>
      </div>
      <RouteSwitcher conversationId={conversationId} />
      <MenuButton label={loop("chatMenu")}>
        {(menu) =>
          conversation && (
            <ConversationMenu
              menu={menu}
              agent={agent}
              conversation={conversation}
              onForm={setForm}
              onHelp={onHelp}
            />
          )
        }
      </MenuButton>
      {form && conversation && (
        <ChatSettings
          conversation={conversation}
          titleOnly={form === "rename"}
          onClose={() => setForm(null)}
        />
      )}
      <span className="relative -ms-3 flex xl:hidden">
        <IconButton icon={Info} label={about} onClick={onOpenSheet} />
        {hasNews && <NewsDot />}
      </span>
      <span className="relative -ms-3 hidden xl:flex">
        <IconButton
          icon={panelFolded ? PanelRightOpen : PanelRightClose}
          label={about}
          aria-expanded={!panelFolded}
          onClick={onFoldPanel}
        />
        {hasNews && panelFolded && <NewsDot />}
      </span>
    </header>
  );
}

/** Says that the panel, which is out of sight, has something to tell. */
function NewsDot() {
  const t = useTranslations("life.away");
  return (
    <span
      role="img"
      aria-label={t("waiting")}
      className="pointer-events-none absolute end-1.5 top-1.5 size-2.5 rounded-full bg-accent ring-2 ring-paper"
    />
  );
}
