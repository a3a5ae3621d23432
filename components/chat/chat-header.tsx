import { Info, PanelRightClose, PanelRightOpen } from "lucide-react";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { IconButton } from "../ui/button.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { useMood } from "./use-mood.ts";

interface ChatHeaderProps {
  agent: AgentView;
  conversationId: string;
  panelFolded: boolean;
  onFoldPanel(): void;
  onOpenSheet(): void;
}

export function ChatHeader({
  agent,
  conversationId,
  panelFolded,
  onFoldPanel,
  onOpenSheet,
}: ChatHeaderProps) {
  const t = useTranslations("panel");
  const mood = useMood(conversationId);
  const about = t("about", { name: agent.name });
  return (
    <header className="flex h-14 shrink-0 items-center gap-3 border-b px-3 md:h-16 md:ps-6">
      <BackToChats />
      <Portrait agent={agent} emotion={mood?.emotion} className="size-10 max-md:-ms-2" />
      <div className="min-w-0 flex-1">
        <h1 className="truncate font-medium font-serif text-lg leading-tight">{agent.name}</h1>
        <p className="truncate text-muted text-xs">
          {[agent.place?.name, agent.world.name].filter(Boolean).join(" · ")}
        </p>
      </div>
      <span className="flex xl:hidden">
        <IconButton icon={Info} label={about} onClick={onOpenSheet} />
      </span>
      <span className="hidden xl:flex">
        <IconButton
          icon={panelFolded ? PanelRightOpen : PanelRightClose}
          label={about}
          aria-expanded={!panelFolded}
          onClick={onFoldPanel}
        />
      </span>
    </header>
  );
}
