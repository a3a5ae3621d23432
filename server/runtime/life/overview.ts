import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import {
  type LifeOverview,
  type LifeScope,
  type LifeView,
  lifeLimits,
  type Standstill,
} from "#contracts/life.ts";
import { type Life, Prisma } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import type { Route } from "../models/model-call.ts";
import { resolveBrain } from "../models/resolve-brain.ts";
import { isOnInstanceKey, readCapRoom } from "../spending/cap.ts";
import { requireKnown } from "./access.ts";
import { reserve, roomToday, setAside } from "./budget.ts";
import { findLife } from "./lives.ts";
import { readPreferences } from "./settings.ts";
import { homeConversation, readSituation, type Situation } from "./situation.ts";
import { isIgnored, quietNow } from "./verdicts.ts";
import { dayAround } from "./wall-clock.ts";

export async function readOverview(
  deps: RuntimeDeps,
  account: Account,
  agentId: string,
): Promise<LifeOverview> {
  const { db } = deps;
  const { mayEdit } = await requireKnown(db, account, agentId);
  const [own, world, preferences] = await Promise.all([
    findLife(db, account.id, agentId, "relationship"),
    mayEdit ? findLife(db, account.id, agentId, "world") : null,
    readPreferences(deps, account.id),
  ]);
  const id = (value: string | null | undefined) => Prisma.sql`${value ?? null}::uuid`;
  const [home] = await db.$queryRaw<{ id: string; routeId: string | null }[]>`
    SELECT id, "routeId" FROM conversation_anchors WHERE id = ${homeConversation(id(account.id), id(agentId), id(own?.heardIn))}`;
  const route = await findRoute(deps, account, agentId, home?.routeId);
  const prices = [route?.prices?.input, route?.prices?.output].filter((price) => price !== undefined);
  return {
    relationship: await viewLife(deps, account, "relationship", own),
    world: mayEdit ? await viewLife(deps, account, "world", world) : null,
    conversationId: home?.id ?? null,
    route: route && { name: route.name, usdPerMillion: prices.length === 2 ? Math.max(...prices) : null },
    userDailyTokens: preferences.dailyTokens,
  };
}

export function listLives({ db }: RuntimeDeps, userId: string) {
  return db.life.findMany({
    where: { userId, cadence: { not: "off" }, agent: { retiredAt: null } },
    select: { agentId: true, scope: true, cadence: true },
    orderBy: { id: "asc" },
  });
}

function findRoute(deps: RuntimeDeps, account: Account, agentId: string, routeId?: string | null) {
  return resolveBrain(deps, account, agentId, routeId, "background").catch((error: unknown) => {
    if (error instanceof WayfolkError) return null;
    throw error;
  });
}

async function viewLife(
  deps: RuntimeDeps,
  account: Account,
  scope: LifeScope,
  life: Life | null,
): Promise<LifeView> {
  const now = deps.clock.now();
  const situation = life && (await readSituation(deps.db, now, life.id));
  const isOn = situation !== null && situation.cadence !== "off";
  return {
    scope,
    cadence: situation?.cadence ?? "off",
    dailyTokens: life?.dailyTokens ?? lifeLimits.defaultDailyTokens,
    spentTokens: situation?.spent.life ?? 0,
    setAsideTokens: situation ? setAside(situation).life : 0,
    resetsAt: (situation?.today ?? dayAround(now, account.timeZone ?? "UTC")).end.toISOString(),
    nextTickAt: (isOn && life?.tickAt?.toISOString()) || null,
    standstill: isOn ? await findStandstill(deps, situation) : null,
  };
}

async function findStandstill(deps: RuntimeDeps, situation: Situation): Promise<Standstill | null> {
  const { account, life, conversation, now } = situation;
  if (situation.paused) return "paused";
  const route: Route | null = await findRoute(deps, account, life.agentId, conversation?.routeId);
  if (!route) return "noModel";
  if (life.scope === "relationship" && (!conversation || conversation.archived)) return "noConversation";
  const cap = isOnInstanceKey(account, route) ? await readCapRoom(deps.db, account, now, route) : null;
  if (cap && !reserve("turn", life, cap.tokens)) return "capReached";
  if (!reserve("turn", life, roomToday(situation, setAside(situation)))) return "budgetSpent";
  if (quietNow(situation)) return "quietHours";
  return isIgnored(situation) ? "unanswered" : null;
}
