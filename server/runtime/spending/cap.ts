import type { Account } from "#contracts/account.ts";
import { isLocal } from "#contracts/providers.ts";
import { startingCapTokens } from "#contracts/spending.ts";
import { Prisma, type Transaction } from "#platform";
import { dayAround } from "../life/wall-clock.ts";
import type { Route } from "../models/model-call.ts";

export type BilledRoute = Pick<Route, "shared" | "trusted" | "apiKey" | "baseUrl" | "prices">;

const hasPrice = ({ prices }: BilledRoute) => Boolean(prices?.input || prices?.output);

/** Whether a member's call may cost the instance money. A model with neither a key nor a price costs none. */
export function isOnInstanceKey(account: Account, route: BilledRoute): boolean {
  // A former admin's route is still marked as shared, but it is their own and so not trusted.
  const isInstances = route.shared && route.trusted;
  return account.role !== "admin" && isInstances && (Boolean(route.apiKey) || hasPrice(route));
}

/** A server nearby often asks for a key and bills nobody, so only a cap that an admin chose stops it. */
export function isLikelyFree(route: BilledRoute): boolean {
  return isLocal("custom", route.baseUrl) && !hasPrice(route);
}

/** A member's cap as an SQL expression, which is null when they have none. */
export function capOf(userId: string, route?: BilledRoute): Prisma.Sql {
  const starting = route && isLikelyFree(route) ? null : startingCapTokens;
  return Prisma.sql`(
    SELECT "dailyTokens" FROM (
      SELECT 1 AS rank, "dailyTokens" FROM member_caps WHERE "userId" = ${userId}::uuid
      UNION ALL SELECT 2, "dailyTokens" FROM default_cap
      UNION ALL SELECT 3, ${starting}::int
    ) caps ORDER BY rank LIMIT 1
  )`;
}

/** What is left of today's cap, or null with no cap. Without `route`, it is the cap on a paid one. */
export async function readCapRoom(
  tx: Transaction,
  account: Account,
  now: Date,
  route?: BilledRoute,
): Promise<{ tokens: number; resetsAt: Date } | null> {
  if (account.role === "admin") return null;
  const today = dayAround(now, account.timeZone ?? "UTC");
  const [room] = await tx.$queryRaw<{ tokens: number | null }[]>`
    SELECT (${capOf(account.id, route)} - coalesce(sum(tokens), 0))::float8 AS tokens
    FROM spending WHERE "userId" = ${account.id}::uuid AND day = ${today.date} AND "onInstanceKey"`;
  return room?.tokens == null ? null : { tokens: Math.max(0, room.tokens), resetsAt: today.end };
}
