"use client";

import { usePathname } from "next/navigation";
import type { ChatState } from "#contracts/conversation.ts";
import { AgentsPage } from "../agents/agents-page.tsx";
import { ChatPage } from "../chat/chat-page.tsx";

/** The chat and the agents are one page, so that going between them waits for no server. */
export function MainView({ thread }: { thread: ChatState | null }) {
  return usePathname().startsWith("/agents") ? <AgentsPage /> : <ChatPage thread={thread} />;
}
