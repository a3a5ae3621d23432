import { setMaxListeners } from "node:events";
import { dayMs, fromNow, shareTransactions, sleep } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { takeLifeTurn } from "./turns/take-life-turn.ts";
import { type Claimed, claimMs, wakeHook } from "./turns/wake-hook.ts";
import { wakeLife } from "./turns/wake-life.ts";
import type { Waking } from "./turns/waking.ts";

// Each has places of its own, so that slow musing cannot make a promise late.
const places = { hook: 96, tick: 16 };
const lookAgainMs = 200;
const keptMs = 90 * dayMs;

/** Two steps down an index, however much is waiting. */
export async function isDue({ db, clock }: RuntimeDeps): Promise<boolean> {
  const [{ due }] = await db.$queryRaw<[{ due: boolean | null }]>`
    SELECT NOT EXISTS (SELECT FROM life_pause)
      AND least((SELECT min("wakeAt") FROM hooks), (SELECT min("tickAt") FROM lives)) <= ${clock.now()}::timestamptz AS due`;
  return due === true;
}

type Due = Claimed & { kind: keyof typeof places };

/** A claim only puts off the next look, so what a dead worker had claimed falls due again by itself. */
function claimDue({ db, clock }: RuntimeDeps, free: typeof places): Promise<Due[]> {
  const now = clock.now();
  const until = fromNow(clock, claimMs);
  return db.$queryRaw`
    WITH hook AS (
      UPDATE hooks SET "wakeAt" = ${until}::timestamptz WHERE id = ANY(ARRAY(
        SELECT id FROM hooks WHERE "wakeAt" <= ${now}::timestamptz AND NOT EXISTS (SELECT FROM life_pause)
        ORDER BY "wakeAt" LIMIT ${free.hook} FOR NO KEY UPDATE SKIP LOCKED
      )) RETURNING 'hook' AS kind, id, "lifeId", "userId", "conversationId", "dueAt"
    ), tick AS (
      UPDATE lives SET "tickAt" = ${until}::timestamptz WHERE id = ANY(ARRAY(
        SELECT id FROM lives WHERE "tickAt" <= ${now}::timestamptz AND NOT EXISTS (SELECT FROM life_pause)
        ORDER BY "tickAt" LIMIT ${free.tick} FOR NO KEY UPDATE SKIP LOCKED
      )) RETURNING 'tick', id, id, "userId", NULL::uuid, NULL::timestamptz
    )
    SELECT * FROM hook UNION ALL SELECT * FROM tick ORDER BY "dueAt"`;
}

/** Runs what is due, and what falls due meanwhile, until nothing is. Any number of workers may do so at once. */
export async function runDue(deps: RuntimeDeps, signal: AbortSignal): Promise<void> {
  const running = { hook: new Map<string, Promise<void>>(), tick: new Map<string, Promise<void>>() };
  const shared = shareTransactions(deps.db);
  const all = () => Promise.all([...running.hook.values(), ...running.tick.values()]);
  const run = (waking: Waking) =>
    takeLifeTurn(deps, waking, shared, signal).catch((error: unknown) =>
      deps.log.error({ err: error }, "a life could not act"),
    );
  setMaxListeners(0, signal);
  try {
    while (!signal.aborted) {
      const due = await claimDue(deps, {
        hook: places.hook - running.hook.size,
        tick: places.tick - running.tick.size,
      });
      for (const { kind, ...claimed } of due) {
        if (running[kind].has(claimed.id)) continue;
        const waking = kind === "hook" ? wakeHook(deps, claimed) : wakeLife(deps, claimed);
        running[kind].set(
          claimed.id,
          run(waking).finally(() => running[kind].delete(claimed.id)),
        );
      }
      if (running.hook.size + running.tick.size === 0) return;
      const rested = new AbortController();
      await Promise.race([all(), sleep(deps.clock, lookAgainMs, rested.signal)]);
      rested.abort();
    }
  } finally {
    await all();
  }
}

/** What an agent has noted of its own day stays, and what it thought of a persona goes with that persona. */
export async function pruneLife({ db, clock }: RuntimeDeps): Promise<void> {
  const old = { lt: fromNow(clock, -keptMs) };
  await db.$executeRaw`
    DELETE FROM journal_entries j WHERE "personaId" IS NOT NULL AND NOT EXISTS (SELECT FROM personas WHERE id = j."personaId")`;
  await db.hook.deleteMany({ where: { endedAt: old } });
  await db.journalEntry.deleteMany({ where: { at: old, NOT: { type: "remembered", conversationId: null } } });
}
