import type { Wayfolk } from "#compose";
import type { Job } from "#contracts/jobs.ts";
import { processQueue, pruneEvents } from "#platform";

type Task = Job<"upkeep">["task"];

/** Each task looks in Postgres for what is due, so a lost or repeated job does no harm. */
export async function startUpkeep({ platform, accounts, runtime }: Wayfolk) {
  const tasks: Record<Task, { everyMs: number; run(): Promise<unknown> }> = {
    "recover-workflows": { everyMs: 15_000, run: runtime.chat.recoverWorkflows },
    "sync-realm": { everyMs: 30_000, run: () => runtime.agents.syncRealm() },
    "settle-approvals": { everyMs: 5000, run: runtime.inbox.settleDue },
    prune: {
      everyMs: 3_600_000,
      run: () =>
        Promise.all([
          pruneEvents(platform),
          accounts.pruneExpired(),
          runtime.lore.prune(),
          runtime.life.prune(),
          runtime.chat.eraseDeleted(),
          runtime.memory.eraseLostPersonas(),
        ]),
    },
  };
  const queue = await processQueue(platform, "upkeep", 3, async ({ task }) => {
    await tasks[task].run();
  });
  for (const [task, { everyMs }] of Object.entries(tasks))
    await queue.repeat(task, everyMs, { task: task as Task });
  return queue;
}
