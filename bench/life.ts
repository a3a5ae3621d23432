// Hooks that fall due evenly on the running product, with a chat going on beside them, and what waiting ones cost.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { compose, type Wayfolk } from "#compose";
import { dayMs, loadInstanceConfig } from "#platform";
import { openPrivatePostgres } from "../bin/postgres/private-postgres.ts";
import { familyOf, postgresOf } from "../tests/launcher/processes.ts";
import { type RunningProduct, startProduct } from "../tests/support/running-product.ts";
import { addHooks, addRelationships } from "./support/lives.ts";
import { percentile, rounded } from "./support/measure.ts";

const members = 1000;
const hooks = 10_000;
const spanMs = 120_000;
const waitingHooks = 100_000;
const idleMs = 30_000;
const chatPauseMs = 1000;
const longestDrainMs = 300_000;

export async function run(): Promise<void> {
  const product = await startProduct();
  const postgres = await openPrivatePostgres(product.dataDir);
  const wayfolk = await compose(loadInstanceConfig({ ...product.env, DATABASE_URL: postgres.url }));
  try {
    product.model.standing = (call) => {
      product.model.calls.length = 0;
      return call.body.stream
        ? call.say("Good ", "to see you.").finish()
        : call.answer("It is time. Good luck.");
    };
    const timeFirstToken = await openChat(product);
    console.error(`Making ${2 * members} relationships…`);
    await addRelationships(wayfolk, members);
    await wayfolk.platform.pool.query("VACUUM ANALYZE");
    const quiet = await Array.fromAsync({ length: 50 }, () => timeFirstToken().finally(() => sleep(200)));
    const idleWithNone = await idleCost(product);

    console.error(`Delivering ${hooks} hooks…`);
    const { busy, result, lateness } = await deliver(wayfolk, timeFirstToken);

    const burstWithout = await burst(wayfolk, "Lock the door");
    await wayfolk.platform.db.user.updateMany({ data: { memoryConsentAt: new Date() } });
    const burstWith = await burst(wayfolk, "Pack a lunch");
    await wayfolk.platform.db.user.updateMany({ data: { memoryConsentAt: null } });
    await wayfolk.platform.db.memoryCircle.updateMany({ data: { consolidateAt: null } });

    await addHooks(wayfolk, waitingHooks, new Date(Date.now() + dayMs), 300 * dayMs);
    await wayfolk.platform.pool.query("VACUUM ANALYZE");
    const idleWithMany = await idleCost(product);

    const spread = (times: number[]) => ({
      count: times.length,
      "p50 ms": percentile(times, 0.5, 0),
      "p95 ms": percentile(times, 0.95, 0),
      "p99 ms": percentile(times, 0.99, 0),
      "most ms": percentile(times, 1, 0),
    });
    console.table({
      "a hook's lateness": spread(lateness),
      "Chat's first token, idle": spread(quiet.slice(10)),
      "Chat's first token, during the run": spread(busy),
    });
    console.table({ "no hook waiting": idleWithNone, [`${waitingHooks} hooks waiting`]: idleWithMany });
    console.table({ "memory off": burstWithout, "memory on": burstWith });
    console.log(JSON.stringify(result));
  } finally {
    await wayfolk.close();
    await postgres.release();
    await product.close();
  }
}

const isOver = async ({ platform }: Wayfolk) =>
  (await platform.pool.query('SELECT FROM hooks WHERE "wakeAt" IS NOT NULL LIMIT 1')).rowCount === 0;

/** One hook for every member, all due at once, as at eight in the morning. */
async function burst(wayfolk: Wayfolk, reason: string) {
  const start = Date.now() + 1000;
  await addHooks(wayfolk, members, new Date(start), 0, [reason]);
  while (!(await isOver(wayfolk))) await sleep(100);
  const delivered = await wayfolk.platform.db.hook.count({ where: { reason, state: "completed" } });
  return { "due at once": members, delivered, "last after, s": rounded((Date.now() - start) / 1000, 1) };
}

/** A hook is late until its user's streams are told of its message. */
async function deliver(wayfolk: Wayfolk, timeFirstToken: () => Promise<number>) {
  const { pool, bell, db } = wayfolk.platform;
  const toldAt = new Map<string, number[]>();
  for (const { id } of await db.user.findMany({ select: { id: true } })) {
    const times: number[] = [];
    toldAt.set(id, times);
    bell.listen(id, () => times.push(Date.now()));
  }
  const start = Date.now() + 5000;
  await addHooks(wayfolk, hooks, new Date(start), spanMs);
  await sleep(start - Date.now());
  const busy: number[] = [];
  while (
    Date.now() < start + spanMs ||
    (Date.now() < start + spanMs + longestDrainMs && !(await isOver(wayfolk)))
  ) {
    busy.push(await timeFirstToken());
    await sleep(chatPauseMs);
  }
  await sleep(500);

  const { rows } = await pool.query<{ userId: string; dueAt: Date; createdAt: Date }>(
    'SELECT "userId", "dueAt", m."createdAt" FROM hooks JOIN messages m USING (id)',
  );
  const lateness = rows.map(
    ({ userId, dueAt, createdAt }) =>
      (toldAt.get(userId)?.find((at) => at >= createdAt.getTime()) ?? Date.now()) - dueAt.getTime(),
  );
  const duplicates = (await db.message.count({ where: { proactive: true } })) - rows.length;
  const result = { hooks, delivered: rows.length, duplicates, lateP99Ms: percentile(lateness, 0.99, 0) };
  return { busy, lateness, result };
}

/** From sending a message to its reply's first word, over HTTP and on the model that Life is using. */
async function openChat(product: RunningProduct) {
  const { api, cookie } = await product.addUser();
  const conversationId = randomUUID();
  await api.chat.start.mutate({ id: conversationId, agentHandle: "mira" });
  return async (): Promise<number> => {
    const start = performance.now();
    const { replyId } = await api.chat.send.mutate({
      id: randomUUID(),
      conversationId,
      parentId: null,
      text: "Hello",
    });
    const input = JSON.stringify({ messageId: replyId });
    const { body } = await fetch(`${product.url}/api/trpc/chat.follow?input=${input}`, {
      headers: { cookie },
    });
    let firstMs: number | undefined;
    for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      if (piece.includes("Good")) firstMs ??= performance.now() - start;
    }
    if (firstMs === undefined) throw new Error("The reply did not come.");
    return firstMs;
  };
}

/** The share of one core that the worker and Postgres use, as Linux counts it in hundredths of a second. */
async function idleCost(product: RunningProduct) {
  const ticksOf = (pid: number) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
  };
  const read = () =>
    [
      familyOf(product.pid).filter(({ command }) => command.includes("workers/main")),
      postgresOf(product.dataDir),
    ].map((processes) => processes.reduce((sum, { pid }) => sum + ticksOf(pid), 0));
  await sleep(10_000);
  const before = read();
  await sleep(idleMs);
  const [worker, postgres] = read().map((ticks, place) =>
    rounded((ticks - (before[place] ?? 0)) / (idleMs / 1000), 1),
  );
  return { "worker, % of a core": worker, "Postgres, % of a core": postgres };
}
