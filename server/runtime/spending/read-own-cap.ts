import type { Account } from "#contracts/account.ts";
import type { Platform } from "#platform";
import { dayAround } from "../life/wall-clock.ts";
import { environmentRoute, settingsOf, usableRoutes } from "../models/resolve-route.ts";
import { type BilledRoute, capOf, isLikelyFree, isOnInstanceKey } from "./cap.ts";

/** Null for an account that no cap can stop on any route open to it. */
export async function readOwnCap(platform: Platform, account: Account) {
  const { db, clock } = platform;
  const stored = (await usableRoutes(platform, account)).map(
    (row): BilledRoute => ({
      ...settingsOf(row),
      apiKey: row.sealedKey ?? undefined,
      trusted: row.ownerId !== account.id,
    }),
  );
  const capped = [environmentRoute(platform) ?? [], stored]
    .flat()
    .filter((route) => isOnInstanceKey(account, route));
  const strictest = capped.find((route) => !isLikelyFree(route)) ?? capped[0];
  if (!strictest) return null;
  const today = dayAround(clock.now(), account.timeZone ?? "UTC");
  const [found] = await db.$queryRaw<{ dailyTokens: number | null; usedTokens: number }[]>`
    SELECT ${capOf(account.id, strictest)} AS "dailyTokens", coalesce(sum(tokens), 0)::float8 AS "usedTokens"
    FROM spending WHERE "userId" = ${account.id}::uuid AND day = ${today.date} AND "onInstanceKey"`;
  if (found?.dailyTokens == null) return null;
  return { dailyTokens: found.dailyTokens, usedTokens: found.usedTokens, resetsAt: today.end.toISOString() };
}
