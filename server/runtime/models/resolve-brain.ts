import type { Account } from "#contracts/account.ts";
import type { Sampler } from "#contracts/route.ts";
import { type BrainRow, gathered, Prisma } from "#platform";
import type { Route } from "./model-call.ts";
import { pickRoute, type RouteDeps, usableRoutes } from "./resolve-route.ts";

const findBrain = gathered<{ userId: string; agentId: string }, BrainRow>(
  '"userId" uuid, "agentId" uuid',
  Prisma.sql`SELECT n, brains.* FROM given JOIN brains USING ("userId", "agentId")`,
);

/** The route of a conversation, or else of the user's Brain for its agent, or else of the account. */
export async function resolveBrain(
  platform: RouteDeps,
  account: Account,
  agentId: string,
  conversationRouteId: string | null | undefined,
  lane: "chat" | "background",
): Promise<Route> {
  const [usable, [brain]] = await Promise.all([
    usableRoutes(platform, account),
    findBrain(platform.db, { userId: account.id, agentId }),
  ]);
  const routeId = conversationRouteId ?? brain?.routeId;
  if (lane === "background")
    return pickRoute(platform, account, usable, brain?.backgroundRouteId ?? routeId, agentId);
  const route = pickRoute(platform, account, usable, routeId, agentId);
  return {
    ...route,
    sampler: { ...route.sampler, ...(brain?.sampler as Sampler | undefined) },
    replyTokens: brain?.replyTokens ?? route.replyTokens,
  };
}
