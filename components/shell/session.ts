import { createContext, use, useSyncExternalStore } from "react";
import type { Account } from "#contracts/account.ts";
import type { AgentView } from "#contracts/agent-view.ts";
import type { ApiOutputs } from "../api/client.ts";
import type { ChatStore } from "../chat/state/chat-store.ts";
import type { Outbox } from "../chat/state/outbox.ts";

/** What every screen behind the sign-in shares. */
export interface Session {
  account: Account;
  agents: AgentView[];
  models: ApiOutputs["models"]["routes"];
  store: ChatStore;
  outbox: Outbox;
  connected: boolean;
  /** Null once every conversation has been listed. */
  listMore: (() => void) | null;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a SessionProvider above it");
  return session;
}

/** Renders again when what `select` returns is no longer the same value. */
export function useChatStore<Value>(select: (store: ChatStore) => Value): Value {
  const { store } = useSession();
  const read = () => select(store);
  return useSyncExternalStore(store.subscribe, read, read);
}

export function useAgent(agentId: string | undefined): AgentView | undefined {
  return useSession().agents.find((agent) => agent.id === agentId);
}
