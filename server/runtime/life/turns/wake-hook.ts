import { type Hook, Prisma, type Transaction } from "#platform";
import { readSnapshot } from "../../agents/snapshots.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { storedViewOf } from "../../memory/setting.ts";
import type { Acting } from "../acting.ts";
import { deliverMessage } from "../deliver-message.ts";
import { completeHook, dropRun, moveHook } from "../hooks/lifecycle.ts";
import { deliveredSince, readHooks } from "../hooks/read-hooks.ts";
import { hasSamePurpose, samePurposeMs } from "../hooks/same-purpose.ts";
import { dueAtOf } from "../hooks/triggers.ts";
import { announceLife, writeEntry } from "../journal.ts";
import { readSituation, type Situation } from "../situation.ts";
import { joinSources, noSources } from "../sources.ts";
import { judgeHook, type Verdict } from "../verdicts.ts";
import { minuteMs, plus } from "../wall-clock.ts";
import type { Answer } from "./ask-model.ts";
import type { Look, Waking } from "./waking.ts";

/** A worker that takes a hook has this long before another looks at it. */
export const claimMs = 10_000;
const backoffMs = [0.5, 2, 8, 30].map((minutes) => minutes * minuteMs);
const longestRetryAfterMs = 60 * minuteMs;

type Claimed = Pick<Hook, "id" | "lifeId" | "userId">;

/** A hook that has fallen due, or whose worker may have died. */
export function wakeHook(deps: RuntimeDeps, { id, lifeId, userId }: Claimed): Waking {
  const { clock } = deps;

  async function look(tx: Transaction): Promise<Look | null> {
    const now = clock.now();
    const lately = deliveredSince(lifeId, plus(now, -samePurposeMs));
    const rows = await readHooks(deps, tx, Prisma.sql`h.id = ${id}::uuid OR ${lately}`);
    const found = rows.find((row) => row.id === id);
    if (found?.userId !== userId) return null;
    const { awake, ...stored } = found;
    const situation = await readSituation(tx, now, lifeId, stored.conversationId);
    const { life, zone, busy, account, agentStamp } = situation;
    const hook = { ...stored, dueAt: dueAtOf(stored, { zone, heardAt: life.heardAt }) };
    const { state, dueAt, wakeAt } = hook;
    const names = [
      account.name,
      storedViewOf(await readSnapshot(deps, tx, life.agentId, agentStamp), "en").name,
    ];
    const setWake = (tx: Transaction, data: Prisma.HookUpdateManyMutationInput) =>
      state === "running"
        ? moveHook(tx, id, "retry", data)
        : tx.hook.updateMany({ where: { id, state: "pending" }, data });

    function standing(): Verdict | null {
      if (state !== "pending") return { type: "wait", until: plus(now, busy ? claimMs : 0) };
      if (dueAt > now) return null;
      if (!awake) return { type: "end", ending: "dormant" };
      // Its twin was dormant when it was admitted.
      const done = rows.some((row) => row !== found && hasSamePurpose(hook, row, zone, names));
      return done ? { type: "end", ending: "duplicate" } : null;
    }

    return {
      situation,
      hook,
      judge: (demand) => standing() ?? judgeHook(situation, demand, hook),
      stillWanted: state === "running" && awake && dueAt <= now,
      async hold(tx, verdict) {
        if (!wakeAt) return;
        if (verdict.type === "end") {
          await dropRun(tx, clock, situation, hook, verdict.ending);
          await announceLife(tx, clock, life);
        } else if (state === "running" && busy)
          await tx.hook.updateMany({ where: { id }, data: { wakeAt: verdict.until } });
        else await setWake(tx, { dueAt, wakeAt: verdict.until });
      },
      async begin(tx) {
        await moveHook(tx, id, "start", { dueAt, wakeAt: plus(now, claimMs) });
        return {};
      },
      async putBack(tx) {
        if (wakeAt) await setWake(tx, { wakeAt: plus(now, 200) });
      },
      async fail(tx, failure, retryAfterMs = 0) {
        if (!wakeAt) return {};
        const waitMs = backoffMs[hook.failures];
        // A provider's own message may quote the prompt.
        const { code } = failure;
        if (waitMs === undefined) await dropRun(tx, clock, situation, hook, "modelFailed", { code });
        else {
          const retryAt = plus(now, Math.max(waitMs, Math.min(retryAfterMs, longestRetryAfterMs)));
          await setWake(tx, { wakeAt: retryAt, failures: { increment: 1 }, failure: { code } });
        }
        return {};
      },
      async finish(tx, acting, answer, late) {
        await completeHook(tx, situation, hook);
        const wrote = await deliver(deps, tx, situation, hook, acting, answer, late);
        return {
          caughtUpAt: late ? now : undefined,
          unanswered: { increment: wrote && !hook.asked ? 1 : 0 },
        };
      },
    };
  }
  return { userId, look };
}

/** In a world life a hook only occasions a turn. */
async function deliver(
  deps: RuntimeDeps,
  tx: Transaction,
  { conversation, now }: Situation,
  hook: Hook,
  acting: Acting,
  { text, outcome }: Answer,
  late: boolean,
): Promise<boolean> {
  if (!conversation) return false;
  const { id, lifeId, reason, dueAt } = hook;
  await deliverMessage(deps, tx, acting, conversation, {
    id,
    text,
    finishReason: outcome.finishReason ?? "stop",
  });
  await writeEntry(tx, now, lifeId, {
    type: late ? "caughtUp" : "wrote",
    why: reason,
    facts: { dueAt: dueAt.toISOString() },
    messageId: id,
    conversationId: conversation.id,
    sources: joinSources([hook, { ...noSources, messageIds: [id] }]),
  });
  return true;
}
