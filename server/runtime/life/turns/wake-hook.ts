import type { HookEnding } from "#contracts/hook.ts";
import { type Hook, type Transaction, updateRow } from "#platform";
import { readSnapshot } from "../../agents/snapshots.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { storedViewOf } from "../../memory/setting.ts";
import { completeHook, dropRun, moveHook } from "../hooks/lifecycle.ts";
import { readWithDelivered } from "../hooks/read-hooks.ts";
import { hasSamePurpose, outranks, samePurposeMs } from "../hooks/same-purpose.ts";
import { dueAtOf } from "../hooks/triggers.ts";
import { announceLife } from "../journal.ts";
import { findSituation } from "../situation.ts";
import { type Hold, judgeHook, shortestPauseMs } from "../verdicts.ts";
import { minuteMs, plus } from "../wall-clock.ts";
import { changeLife, type Look, type Waking } from "./waking.ts";

/** A worker that takes a hook has this long before another looks at it. */
export const claimMs = 10_000;
const backoffMs = [0.5, 2, 8, 30].map((minutes) => minutes * minuteMs);
const longestRetryAfterMs = 60 * minuteMs;

export type Claimed = Pick<Hook, "id" | "lifeId" | "userId" | "conversationId">;

/** A hook that has fallen due, or whose worker may have died. */
export function wakeHook(deps: RuntimeDeps, { id, lifeId, userId, conversationId }: Claimed): Waking {
  const { clock } = deps;

  async function look(tx: Transaction): Promise<Look | null> {
    const now = clock.now();
    const [rows, situation] = await Promise.all([
      readWithDelivered(deps, tx, { id, lifeId, since: plus(now, -samePurposeMs) }),
      findSituation(tx, now, lifeId, conversationId),
    ]);
    const found = rows.find((row) => row.id === id);
    if (!situation || found?.userId !== userId) return null;
    const { awake, undone, ...stored } = found;
    const { life, zone, busy, account, agentStamp } = situation;
    const hook = { ...stored, dueAt: dueAtOf(stored, { zone, heardAt: life.heardAt }) };
    const { state, dueAt, wakeAt } = hook;
    const writes = life.scope === "relationship";
    const homeless = writes && !situation.conversation;
    const names = [
      account.name,
      storedViewOf(await readSnapshot(deps, tx, life.agentId, agentStamp), "en").name,
    ];
    const setWake = (tx: Transaction, data: Partial<Hook>) =>
      state === "running" ? moveHook(tx, id, "retry", data) : updateRow(tx, "hooks", id, data);

    function standing(): Hold | null {
      if (state !== "pending") return { type: "wait", until: plus(now, busy ? claimMs : 0) };
      if (dueAt > now) return null;
      if (undone) return { type: "end", ending: hook.ending as HookEnding };
      if (!awake || homeless) return { type: "end", ending: "dormant" };
      // Its twin was dormant when it was admitted.
      const done = rows.some(
        (row) => row !== found && hasSamePurpose(hook, row, zone, names) && !outranks(hook, row),
      );
      return done ? { type: "end", ending: "duplicate" } : null;
    }

    return {
      situation,
      hook,
      judge: (means) => standing() ?? judgeHook(situation, means, hook),
      stillWanted: state === "running" && awake && !homeless && dueAt <= now,
      async hold(tx, verdict) {
        if (!wakeAt) return;
        if (verdict.type === "end") {
          await dropRun(tx, clock, situation, hook, verdict.ending);
          await announceLife(tx, clock, life);
        } else if (state === "running" && busy) await updateRow(tx, "hooks", id, { wakeAt: verdict.until });
        else await setWake(tx, { dueAt, wakeAt: verdict.until });
      },
      begin: (tx, changes) =>
        Promise.all([
          moveHook(tx, id, "start", { dueAt, wakeAt: plus(now, claimMs) }),
          changeLife(tx, lifeId, changes),
        ]),
      async putBack(tx) {
        if (wakeAt) await setWake(tx, { wakeAt: plus(now, shortestPauseMs) });
      },
      async fail(tx, changes, failure, retryAfterMs = 0) {
        await changeLife(tx, lifeId, changes);
        if (!wakeAt) return;
        const waitMs = backoffMs[hook.failures];
        // A provider's own message may quote the prompt.
        const { code } = failure;
        if (waitMs === undefined) await dropRun(tx, clock, situation, hook, "modelFailed", { code });
        else {
          const retryAt = plus(now, Math.max(waitMs, Math.min(retryAfterMs, longestRetryAfterMs)));
          await setWake(tx, { wakeAt: retryAt, failures: hook.failures + 1, failure: { code } });
        }
      },
      finish(tx, changes) {
        const unanswered = life.unanswered + (writes && !hook.asked ? 1 : 0);
        return Promise.all([
          completeHook(tx, clock, situation, hook),
          changeLife(tx, lifeId, { ...changes, unanswered }),
        ]);
      },
    };
  }
  return { userId, look };
}
