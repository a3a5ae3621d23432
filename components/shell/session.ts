import { useQuery } from "@tanstack/react-query";
import { useLocale } from "next-intl";
import { createContext, use, useSyncExternalStore } from "react";
import type { Account } from "#contracts/account.ts";
import type { AgentView } from "#contracts/agent-view.ts";
import type { ApiOutputs } from "../api/client.ts";
import type { ChatStore } from "../chat/state/chat-store.ts";
import type { Outbox } from "../chat/state/outbox.ts";
import { agentViewQuery } from "./agent-views.ts";

/** What every screen behind the sign-in shares. */
export interface Session {
  account: Account;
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

/** Undefined until it has been fetched. The page starts out with the agents of the listed conversations. */
export function useAgent(agentId: string | undefined): AgentView | undefined {
  return useQuery(agentViewQuery(agentId, useLocale())).data ?? undefined;
}
