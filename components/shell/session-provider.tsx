"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Toaster } from "sonner";
import type { Account } from "#contracts/account.ts";
import { type ApiOutputs, useTRPC } from "../api/client.ts";
import { browserStorage } from "../chat/state/browser-storage.ts";
import { ChatStore } from "../chat/state/chat-store.ts";
import { followEvents } from "../chat/state/follow-events.ts";
import { Outbox } from "../chat/state/outbox.ts";
import { useRememberAgents } from "./agent-views.ts";
import { refresher } from "./refresher.ts";
import { SessionContext } from "./session.ts";
import { useAppliedPreferences } from "./use-applied-preferences.ts";
import { useConversationPages } from "./use-conversation-pages.ts";

interface SessionStart {
  account: Account;
  cursor: number;
  agents: ApiOutputs["agents"]["views"];
  routes: ApiOutputs["models"]["routes"];
  firstPage: ApiOutputs["chat"]["list"];
}

// The event stream says when these change. An admin's shared routes are the exception, so they also age.
const fresh = { staleTime: 60_000 };

export function SessionProvider({ start, children }: { start: SessionStart; children: ReactNode }) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const remember = useRememberAgents();
  const [connected, setConnected] = useState(true);
  const [{ store, outbox, cursor }] = useState(() => {
    const store = new ChatStore();
    store.preload(start.firstPage);
    remember(start.agents);
    return {
      store,
      outbox: new Outbox(store, browserStorage(start.account.id, "outbox")),
      cursor: start.cursor,
    };
  });

  const me = useQuery(trpc.account.me.queryOptions(undefined, { ...fresh, initialData: start.account }));
  const account = me.data ?? start.account;
  const models = useQuery(
    trpc.models.routes.queryOptions(undefined, { ...fresh, initialData: start.routes }),
  ).data;
  const listMore = useConversationPages(store, {}, start.firstPage).listMore;
  useAppliedPreferences(account);

  useEffect(() => outbox.start(), [outbox]);
  useEffect(
    () =>
      followEvents(store, cursor, {
        onConnection(isConnected) {
          setConnected(isConnected);
          if (isConnected) outbox.retry(({ problem }) => problem?.code === "OFFLINE");
        },
        onAccountChanged() {
          void queryClient.invalidateQueries(trpc.account.pathFilter());
          void queryClient.invalidateQueries(trpc.models.pathFilter());
          void queryClient.invalidateQueries(trpc.life.pathFilter());
        },
        onLibraryChanged: refresher(queryClient, ["agents", "lore", "personas", "life"]),
        onMemoryChanged: refresher(queryClient, ["memory"]),
        onInboxChanged: refresher(queryClient, ["inbox"]),
        onLifeChanged: refresher(queryClient, ["life", "spending"]),
        onReset: () => void queryClient.invalidateQueries(),
        onSignedOut: () => location.assign("/sign-in"),
      }),
    [store, outbox, cursor, queryClient, trpc],
  );

  const session = useMemo(
    () => ({ account, models, store, outbox, connected, listMore }),
    [account, models, store, outbox, connected, listMore],
  );
  return (
    <SessionContext value={session}>
      {children}
      <Toaster
        position="top-center"
        theme={account.theme}
        toastOptions={{ className: "rounded-2xl! border-line! bg-card! font-sans! text-ink!" }}
      />
    </SessionContext>
  );
}
