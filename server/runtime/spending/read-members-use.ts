import type { Account } from "#contracts/account.ts";
import { type MemberCap, usageDays } from "#contracts/spending.ts";
import type { Platform } from "#platform";
import { addDays, wallClockAt } from "../life/wall-clock.ts";

interface Use {
  todayTokens: number;
  recentTokens: number;
  recentUsd: number;
}

/** Adds what each spent on the instance's keys. With which agent, or on their own keys, is no admin's business. */
export async function readMembersUse(
  { db, clock }: Platform,
  members: Pick<Account, "id" | "name" | "role">[],
) {
  const users = await db.user.findMany({
    where: { id: { in: members.map(({ id }) => id) } },
    select: { id: true, timeZone: true, cap: true },
  });
  const todays = users.map(({ timeZone }) => wallClockAt(clock.now(), timeZone ?? "UTC").date);
  const firstDays = todays.map((today) => addDays(today, 1 - usageDays));
  const uses = await db.$queryRaw<(Use & { id: string })[]>`
    SELECT m.id, coalesce(sum(tokens) FILTER (WHERE day = m.today), 0)::float8 AS "todayTokens",
      sum(tokens)::float8 AS "recentTokens", sum(usd) AS "recentUsd"
    FROM unnest(${users.map(({ id }) => id)}::uuid[], ${todays}::text[], ${firstDays}::text[]) m(id, today, first)
    JOIN spending ON "userId" = m.id AND day >= m.first AND "onInstanceKey"
    GROUP BY m.id`;
  return members.map((member) => {
    const own = users.find(({ id }) => id === member.id)?.cap;
    const cap: MemberCap = own ? own.dailyTokens : "default";
    const {
      todayTokens = 0,
      recentTokens = 0,
      recentUsd = 0,
    } = uses.find(({ id }) => id === member.id) ?? {};
    return { ...member, cap, todayTokens, recentTokens, recentUsd };
  });
}
