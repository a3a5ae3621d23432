// A model on its user's own hardware serves few requests at once, so Life gives way there to Chat.
import { isLocal } from "#contracts/providers.ts";
import type { Platform } from "#platform";
import type { Route } from "./model-call.ts";

/** Null for a hosted model, and for the built-in one, which has lanes of its own. */
export function localServerOf({ provider, baseUrl }: Route): string | null {
  return provider !== "builtin" && isLocal(provider, baseUrl) ? (URL.parse(baseUrl)?.host ?? null) : null;
}

const topicOf = (server: string) => `server ${server}`;

/** Call this once the reply's workflow names the server. The reply does not wait for it. */
export function claimForChat({ bell }: Platform, server: string | null): void {
  if (server) bell.ring(topicOf(server));
}

/** Calls back when a reply begins on the server, in any process. Returns the function that stops watching. */
export function onChatAt(
  { bell, db, log }: Platform,
  server: string | null,
  giveWay: () => void,
): () => void {
  if (!server) return () => {};
  // The bell also rings whenever its connection is new.
  const check = async () => {
    if (await db.workflow.count({ where: { leaseUntil: { not: null }, localServer: server } })) giveWay();
  };
  return bell.listen(topicOf(server), () =>
    check().catch((error: unknown) => log.warn({ err: error }, "could not look for replies to give way to")),
  );
}
