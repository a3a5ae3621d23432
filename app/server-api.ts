import { headers } from "next/headers";
import { redirect } from "next/navigation";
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
