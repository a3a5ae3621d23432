import type { Account } from "#contracts/account.ts";
import type { Failure } from "#contracts/errors.ts";
import { type HookEnding, type HookView, hookEndings, hookMoves } from "#contracts/hook.ts";
import type { LifeRequest } from "#contracts/life-requests.ts";
import { type Life, Prisma } from "#platform";
import { requireMessage } from "../../chat/anchors.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { findOwnLife } from "../access.ts";
import { findLife } from "../lives.ts";
import { quietUntil } from "../quiet-hours.ts";
import { readSituation, type Situation } from "../situation.ts";
import { isIgnored } from "../verdicts.ts";
import { type ReadHook, readHooks } from "./read-hooks.ts";
import { dueAtOf, triggerOf } from "./triggers.ts";

export function viewHook(situation: Situation, hook: ReadHook): HookView {
  const { life, zone, preferences } = situation;
  const { id, origin, asked, awake, wakeAt } = hook;
  const dueAt = wakeAt ? dueAtOf(hook, { zone, heardAt: life.heardAt }) : hook.dueAt;
  const heldUntil =
    wakeAt && !asked && life.scope === "relationship" ? quietUntil(preferences, dueAt, zone) : null;
  const ending = (wakeAt && !hook.undone ? (awake ? null : "dormant") : hook.ending) as HookEnding | null;
  return {
    id,
    state: ending ? hookMoves[hookEndings[ending]].to : hook.state,
    ending,
    trigger: triggerOf(hook),
    reason: hook.reason,
    origin,
    asked: asked && life.scope === "relationship",
    dueAt: dueAt.toISOString(),
    heldUntil: heldUntil?.toISOString() ?? null,
    needsAnswer: !ending && wakeAt !== null && !asked && isIgnored(situation),
    failure: hook.failure as Failure | null,
  };
}

export async function viewOpenHooks(deps: RuntimeDeps, situation: Situation): Promise<HookView[]> {
  const { id, userId }: Life = situation.life;
  const open = Prisma.sql`h."userId" = ${userId}::uuid AND h."wakeAt" IS NOT NULL AND h."lifeId" = ${id}::uuid`;
  const hooks = await readHooks(deps, deps.db, open);
  return hooks.flatMap((hook) => (hook.awake ? viewHook(situation, hook) : []));
}

export async function listHooks(
  deps: RuntimeDeps,
  account: Account,
  request: LifeRequest,
): Promise<HookView[]> {
  const life = await findOwnLife(deps.db, account, request);
  return life ? viewOpenHooks(deps, await readSituation(deps.db, deps.clock.now(), life.id)) : [];
}

/** What has become of the hooks that one reply set, moved or canceled. */
export async function listHooksOf(deps: RuntimeDeps, userId: string, messageId: string) {
  const { db, clock } = deps;
  const { anchor, message } = await requireMessage(db, userId, messageId);
  const life = await findLife(db, userId, anchor.agentId, "relationship");
  if (!life) return { cadence: "off" as const, paused: false, hooks: [] };
  const situation = await readSituation(db, clock.now(), life.id);
  const replyId = message.originId ?? message.id;
  const runs = await readHooks(
    deps,
    db,
    Prisma.sql`h."replyId" = ${replyId}::uuid OR h."undoneBy" <> '{}' AND h."undoneBy" @> ARRAY[${replyId}::uuid]`,
  );
  const latest = [...new Map(runs.map((run) => [run.seriesId, run])).values()];
  const hooks = latest.map((run) => viewHook(situation, run));
  return { cadence: situation.cadence, paused: situation.paused, hooks };
}
