"use client";

import { usePathname } from "next/navigation";
import { useState } from "react";
import type { ChatState } from "#contracts/conversation.ts";
import { useAgent, useChatStore, useSession } from "../shell/session.ts";
import { AgentPicker } from "./agent-picker.tsx";
import { ConversationScreen } from "./conversation-screen.tsx";

/** `thread` is what the server had when it rendered the page. */
export function ChatPage({ thread }: { thread: ChatState | null }) {
  const { store } = useSession();
  useState(() => thread && store.preload(thread));
  // Here, so that it stays folded from one conversation to the next.
  const [panelFolded, setPanelFolded] = useState(false);
  const id = usePathname().split("/")[2];
  const agent = useAgent(useChatStore(() => (id ? store.conversation(id)?.agentId : undefined)));
  if (!id || id === "new") return <AgentPicker />;
  return (
    <>
      {/* Outside the screen, because a style sheet that is put in anew restyles the whole page. */}
      {agent && <style>{`:root { --hue: ${agent.world.accentHue} }`}</style>}
      <ConversationScreen
        key={id}
        conversationId={id}
        panelFolded={panelFolded}
        onFoldPanel={() => setPanelFolded(!panelFolded)}
      />
    </>
  );
}
