import type { Account } from "#contracts/account.ts";
import type { Locale } from "#contracts/locale.ts";
import { type SpentByTrack, usageDays } from "#contracts/spending.ts";
import type { Platform } from "#platform";
import { knownTo } from "../agents/agents.ts";
import { addDays, wallClockAt } from "../life/wall-clock.ts";
import { storedViewOf } from "../memory/setting.ts";

const nothing = (): SpentByTrack => ({ chat: { tokens: 0, usd: 0 }, life: { tokens: 0, usd: 0 } });
const tokensOf = ({ chat, life }: SpentByTrack) => chat.tokens + life.tokens;

/** The ledger's last days for one account, oldest first. */
async function readLines({ db, clock }: Platform, account: Account, agentId?: string) {
  const today = wallClockAt(clock.now(), account.timeZone ?? "UTC").date;
  const days = Array.from({ length: usageDays }, (_, index) => addDays(today, index + 1 - usageDays));
  const lines = await db.spending.findMany({ where: { userId: account.id, day: { in: days }, agentId } });
  return { days, lines };
}

function total(lines: { purse: string; tokens: bigint; usd: number }[] = []): SpentByTrack {
  const spent = nothing();
  for (const { purse, tokens, usd } of lines) {
    const track = purse === "chat" ? spent.chat : spent.life;
    track.tokens += Number(tokens);
    track.usd += usd;
  }
  return spent;
}

/** Every one of the last days, oldest first, whether or not anything was spent on it. */
export async function readUsageByDay(platform: Platform, account: Account, agentId?: string) {
  const { days, lines } = await readLines(platform, account, agentId);
  const byDay = Map.groupBy(lines, ({ day }) => day);
  return days.map((day) => ({ day, ...total(byDay.get(day)) }));
}

/** The dearest first. What was spent with no agent, or with one that is gone, stands under a null `agent`. */
export async function readUsageByAgent(platform: Platform, account: Account, locale: Locale) {
  const { lines } = await readLines(platform, account);
  const known = await platform.db.agentSnapshot.findMany({
    where: { id: { in: [...new Set(lines.map(({ agentId }) => agentId))] }, ...knownTo(account) },
    select: { id: true, views: true },
  });
  const agents = new Map(known.map((row) => [row.id, { id: row.id, name: storedViewOf(row, locale).name }]));
  return [...Map.groupBy(lines, ({ agentId }) => agents.get(agentId) ?? null)]
    .map(([agent, own]) => ({ agent, ...total(own) }))
    .filter((spent) => tokensOf(spent) > 0)
    .sort((a, b) => tokensOf(b) - tokensOf(a));
}
