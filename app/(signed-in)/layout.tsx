import type { ReactNode } from "react";
import { SessionProvider } from "#components/shell/session-provider.tsx";
import { agentsOf, requireAccount, serverApi } from "../server-api.ts";

export default async function SignedInLayout({ children }: { children: ReactNode }) {
  const account = await requireAccount();
  const api = await serverApi();
  // First, so that whatever changes while the rest is read comes again through the event stream.
  const cursor = await api.events.cursor();
  const [routes, firstPage] = await Promise.all([api.models.routes(), api.chat.list({})]);
  const agents = await agentsOf(firstPage.conversations);
  return (
    <SessionProvider key={account.id} start={{ account, cursor, agents, routes, firstPage }}>
      {children}
    </SessionProvider>
  );
}
