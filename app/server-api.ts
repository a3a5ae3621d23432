import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { cache } from "react";
import type { ApiCaller } from "#api";
import type { Account } from "#contracts/account.ts";

/** The API as the visitor of this page may call it. */
export const serverApi = cache(async (): Promise<ApiCaller> => {
  const visitor = new Headers(await headers());
  return globalThis.wayfolkCallerFor(visitor);
});

export async function currentAccount(): Promise<Account | null> {
  return (await serverApi()).account.me();
}

export async function requireAccount(): Promise<Account> {
  return (await currentAccount()) ?? redirect("/sign-in");
}

/** The agents that these conversations need, so that a page's cost does not grow with the library. */
export async function agentsOf(conversations: { agentId: string }[]) {
  const ids = [...new Set(conversations.map(({ agentId }) => agentId))];
  return (await serverApi()).agents.views({ ids, locale: await getLocale() });
}
