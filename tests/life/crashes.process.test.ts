import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { seededRandom, systemClock } from "#platform";
import { inCheckout } from "../../bin/bootstrap/paths.mjs";
import { nodeCommand } from "../../bin/bootstrap/run.mjs";
import { runSql } from "../support/database.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { withoutInstanceSettings } from "../support/running-product.ts";

const users = 30;
const hooksEach = 4;
const kills = 6;
const patiently = { timeout: 90_000, interval: 100 };

test("with workers killed at random points and the queue wiped, every due hook delivers exactly one message", async () => {
  const instance = await startInstance({ realClock: systemClock });
  onTestFinished(instance.close);
  const { config, model } = instance;
  const sql = (text: string) => runSql(config.databaseUrl, text);
  const random = seededRandom("crashes");
  const [{ id: agentId }] = await sql("SELECT id FROM agent_snapshots WHERE handle = 'yuki'");
  for (let user = 0; user < users; user++) {
    const { api } = await instance.signUp(`Member ${user}`);
    await openChat(api, "yuki");
    await api.life.configure({ agentId, cadence: "low", dailyTokens: 100_000 });
    for (const reason of ["Tea", "Pills", "Laundry", "Bins"].slice(0, hooksEach))
      await api.life.plan({ id: randomUUID(), agentId, trigger: { type: "delay", minutes: 60 }, reason });
  }
  model.standing = async (call) => {
    await sleep(random() * 200);
    call.answer("As promised.");
  };

  function startWorker() {
    const [node, ...args] = nodeCommand(inCheckout("workers/main.ts"));
    const env = {
      ...withoutInstanceSettings(process.env),
      DATABASE_URL: config.databaseUrl,
      WAYFOLK_DATA: config.dataDir,
      WAYFOLK_MODEL_URL: model.url,
      WAYFOLK_MODEL: "scripted",
      WAYFOLK_EMBEDDER: "none",
      WAYFOLK_LOG: "error",
    };
    const worker = spawn(node, args, { env, stdio: ["ignore", "ignore", "inherit", "ipc"] });
    const exited = once(worker, "exit");
    const kill = async () => void (worker.kill("SIGKILL") && (await exited));
    onTestFinished(kill);
    return kill;
  }
  const release = (count: number) =>
    sql(`UPDATE hooks SET "dueAt" = now(), "wakeAt" = now()
      WHERE id IN (SELECT id FROM hooks WHERE "dueAt" > now() ORDER BY reason, id LIMIT ${count})`);
  async function wipeQueue() {
    const [{ jobs }] = await sql("SELECT count(*)::int AS jobs FROM bullmq.job");
    expect(jobs).toBeGreaterThan(0);
    await sql("DELETE FROM bullmq.job; DELETE FROM bullmq.scheduler");
  }

  for (let round = 0; round < kills; round++) {
    const kill = startWorker();
    await release(15);
    await model.nextCall().then(model.standing);
    if (round % 2) await wipeQueue();
    await sleep(random() * 150);
    await kill();
  }
  startWorker();
  startWorker();
  await release(users * hooksEach);
  await model.nextCall().then(model.standing);
  await wipeQueue();

  await vi.waitFor(
    async () => expect(await sql("SELECT FROM hooks WHERE state <> 'completed'")).toEqual([]),
    patiently,
  );
  const written = await sql('SELECT count(*)::int FROM messages WHERE proactive GROUP BY "conversationId"');
  expect(written).toEqual(Array(users).fill({ count: hooksEach }));
  expect((await sql("SELECT FROM workflows WHERE failure->>'code' = 'INTERRUPTED'")).length).toBeGreaterThan(
    0,
  );
  expect(await instance.wayfolk.verifyAudit()).toMatchObject({ intact: true });
});
