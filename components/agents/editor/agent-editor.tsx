import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { FlaskConical, MessageCircle } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { useTRPC } from "../../api/client.ts";
import { problemOf } from "../../api/problem.ts";
import { LifeTab } from "../../life/life-tab.tsx";
import { AgentLorebooks } from "../../lore/agent-lorebooks.tsx";
import { AgentMemories } from "../../memory/agent-memories.tsx";
import { WorldviewTab } from "../../memory/worldview-tab.tsx";
import { useResumeChat } from "../../shell/navigation.tsx";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { LoadProblem } from "../../ui/load-problem.tsx";
import { Portrait } from "../../ui/portrait.tsx";
import { BackToGallery } from "./back-to-gallery.tsx";
import { BrainTab } from "./brain-tab.tsx";
import { ChatsTab } from "./chats-tab.tsx";
import { HistoryTab } from "./history-tab.tsx";
import { ManageTab } from "./manage-tab.tsx";
import { PortraitPicker } from "./portrait-picker.tsx";
import { type AgentRecord, SoulTab } from "./soul-tab.tsx";
import { TrialChat } from "./trial-chat.tsx";
import { useSoulDraft } from "./use-soul-draft.ts";

export function AgentEditor({ handle }: { handle: string }) {
  const t = useTranslations("editor");
  const query = useQuery(
    useTRPC().agents.read.queryOptions({ handle: handle.toLowerCase(), locale: useLocale() }),
  );
  if (query.error && ["NOT_FOUND", "BAD_INPUT"].includes(problemOf(query.error).code)) {
    return (
      <EmptyState title={t("missingTitle")} hint={t("missingHint")}>
        <BackToGallery />
      </EmptyState>
    );
  }
  if (query.data) return <Editor agent={query.data} />;
  return (
    <div className="flex-1 space-y-4 p-4">
      <LoadProblem query={query} />
    </div>
  );
}

// On a phone the later tabs start beyond the edge.
const bringIntoView = (tab: HTMLElement | null) =>
  tab?.scrollIntoView({ block: "nearest", inline: "center" });

function Editor({ agent }: { agent: AgentRecord }) {
  const t = useTranslations("editor");
  const { view, soul, version } = agent;
  const draft = useSoulDraft(view.id, soul);
  const resumeChat = useResumeChat();
  const [trying, setTrying] = useState(false);
  const panels = {
    soul: <SoulTab agent={agent} draft={draft} />,
    chats: <ChatsTab agent={view} />,
    lore: <AgentLorebooks agent={view} />,
    brain: <BrainTab agent={view} />,
    worldview: <WorldviewTab agent={view} />,
    memory: <AgentMemories agent={view} />,
    life: <LifeTab agent={view} />,
    history: view.mayEdit && <HistoryTab agentId={view.id} newest={version} />,
    manage: <ManageTab agent={agent} />,
  };
  const tabs = (Object.keys(panels) as (keyof typeof panels)[]).filter((tab) => panels[tab]);
  const linkedTab = useSearchParams().get("tab");
  return (
    <>
      <style>{`:root { --hue: ${view.world.accentHue} }`}</style>
      <div
        className={clsx(
          "relative min-w-0 flex-1 scroll-pb-24 overflow-y-auto [scrollbar-gutter:stable]",
          trying && "max-xl:hidden",
        )}
      >
        <Tabs.Root
          defaultValue={tabs.find((tab) => tab === linkedTab) ?? "soul"}
          className="mx-auto max-w-2xl space-y-6 px-4 pt-3 md:px-8 md:pt-6"
        >
          <header className="space-y-3">
            <BackToGallery />
            <div className="flex flex-wrap items-center gap-4">
              <div className="relative">
                <Portrait agent={view} className="size-20" />
                {view.mayEdit && <PortraitPicker agent={view} />}
              </div>
              <div className="min-w-40 flex-1">
                <h1 className="wrap-anywhere line-clamp-2 font-serif text-3xl">{view.name}</h1>
                <p className="text-muted text-sm">{t(view.shared ? "isShared" : "isPrivate")}</p>
              </div>
              <div className="flex gap-2">
                <Button
                  icon={MessageCircle}
                  busy={resumeChat.isPending}
                  onClick={() => resumeChat.mutate(view)}
                >
                  {t("chat")}
                </Button>
                <span className="flex xl:hidden">
                  <Button look="secondary" icon={FlaskConical} onClick={() => setTrying(true)}>
                    {t("trial.title")}
                  </Button>
                </span>
              </div>
            </div>
          </header>
          <Tabs.List className="flex gap-4 overflow-x-auto border-b sm:gap-5">
            {tabs.map((tab) => (
              <Tabs.Trigger
                key={tab}
                value={tab}
                ref={tab === linkedTab ? bringIntoView : undefined}
                className="shrink-0 border-transparent border-b-2 py-2.5 font-medium text-muted text-sm -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
              >
                {t(`tabs.${tab}`)}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {tabs.map((tab) => (
            <Tabs.Content
              key={tab}
              value={tab}
              // Its form holds what has been typed.
              forceMount={tab === "brain" || undefined}
              className={clsx("mb-0 data-[state=inactive]:hidden", tab !== "soul" && "pb-12")}
            >
              {panels[tab]}
            </Tabs.Content>
          ))}
        </Tabs.Root>
      </div>
      <aside
        aria-label={t("trial.title")}
        className={clsx(
          "flex min-w-0 flex-col max-xl:flex-1 xl:w-96 xl:border-s 2xl:w-lg",
          !trying && "max-xl:hidden",
        )}
      >
        <TrialChat agent={view} version={version} unsaved={draft.unsaved} onClose={() => setTrying(false)} />
      </aside>
    </>
  );
}
