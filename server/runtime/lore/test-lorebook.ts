import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import type { LoreTrial } from "#contracts/lore.ts";
import { soulSchema } from "#contracts/soul.ts";
import { contextOf, visibleTo } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { macroContext } from "../macros/macro-context.ts";
import { resolveRoute } from "../models/resolve-route.ts";
import { titleOf } from "./engine/render-entry.ts";
import { LoreScan } from "./engine/scan-lore.ts";
import { compiledBook } from "./load-lore.ts";
import { requireLorebook } from "./lorebook-store.ts";

export interface LoreTrialRequest {
  bookId: string;
  text: string;
  /** Which message of a conversation the line would be. */
  chatLength: number;
  locale: Locale;
}

const mostShown = 100;
const contextWithoutModel = 8192;

/** Scans one book as a turn would, for a line that the user might write to the first agent it is linked to. */
export async function testLorebook(
  deps: RuntimeDeps,
  account: Account,
  { bookId, text, chatLength, locale }: LoreTrialRequest,
): Promise<LoreTrial> {
  const book = await compiledBook(deps, await requireLorebook(deps.db, account.id, bookId));
  const [macros, contextTokens] = await Promise.all([
    macrosFor(deps, account, bookId, locale),
    contextTokensFor(deps, account),
  ]);
  const { fired, missed, unfinished } = await new LoreScan([[book]], {
    recent: [{ name: macros.user, text }],
    chatLength,
    agentMessages: Math.floor(chatLength / 2),
    greetingIndex: 0,
    contextTokens,
    timers: undefined,
    random: macros.random,
    expand: (source) => expandMacros(source, macros),
  }).run();

  const unfinishedKeys = [...unfinished].flatMap(([{ text: key, rules }, reason]) =>
    rules.map((rule) => ({ entryId: rule.id, title: titleOf(rule), key, reason })),
  );
  return {
    fired: fired.slice(0, mostShown).map((lore) => {
      const { sticky = 0, cooldown = 0 } = book.timed.get(lore.entryId)?.entry ?? {};
      return { ...lore, sticky, cooldown };
    }),
    firedCount: fired.length,
    missed: [...missed]
      .slice(0, mostShown)
      .map(([rule, why]) => ({ entryId: rule.id, title: titleOf(rule), ...why })),
    missedCount: missed.size,
    unfinishedKeys: unfinishedKeys.slice(0, mostShown),
    tokens: fired.reduce((sum, { tokens }) => sum + tokens, 0),
    budgetTokens: Math.floor((contextTokens * book.settings.budgetPercent) / 100),
  };
}

async function macrosFor({ db, clock }: RuntimeDeps, account: Account, bookId: string, locale: Locale) {
  const links = await db.loreLink.findMany({ where: { bookId } });
  const [agent, persona] = await Promise.all([
    db.agentSnapshot.findFirst({
      where: { id: { in: links.map(({ agentId }) => agentId) }, ...visibleTo(account) },
      orderBy: { id: "asc" },
    }),
    db.persona.findFirst({ where: { userId: account.id, isDefault: true } }),
  ]);
  const soul = agent ? contextOf(agent, locale).soul : soulSchema.parse({ name: "{{char}}" });
  return macroContext({ account, soul, persona, now: clock.now(), pickSeed: bookId, drawSeed: newId() });
}

async function contextTokensFor(deps: RuntimeDeps, account: Account): Promise<number> {
  try {
    return (await resolveRoute(deps, account)).contextTokens;
  } catch (error) {
    // A book can be written before a model works.
    if (error instanceof WayfolkError) return contextWithoutModel;
    throw error;
  }
}
