import { randomUUID } from "node:crypto";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { announce, changesSince, inAccount, pruneEvents } from "#platform";
import { runSql } from "../support/database.ts";
import { startInstance } from "../support/instance.ts";

const instance = await startInstance();
const { platform } = instance.wayfolk;
afterAll(instance.close);

const change = (userId: string) =>
  inAccount(platform.db, userId, (tx) =>
    announce(tx, instance.clock, userId, [{ subject: "account", subjectId: userId }]),
  );

test("a reader gets every change after its cursor, or is told to read afresh", async () => {
  const userId = randomUUID();
  const numbersAfter = async (cursor: number) =>
    (await changesSince(platform, userId, cursor))?.map(({ seq }) => seq);
  await change(userId);
  instance.clock.advance(3 * 86_400_000);
  await Promise.all([change(userId), change(userId), change(randomUUID())]);
  expect(await numbersAfter(0)).toEqual([1, 2, 3]);

  await pruneEvents(platform);
  expect(await Promise.all([0, 1, 3, 4].map(numbersAfter))).toEqual([undefined, [2, 3], [], undefined]);
});

test("a listener whose connection broke is woken, and hears later changes", async () => {
  const userId = randomUUID();
  const listener = vi.fn();
  const rung = (times: number) => vi.waitFor(() => expect(listener).toHaveBeenCalledTimes(times), 30_000);
  onTestFinished(platform.bell.listen(userId, listener));
  await rung(1);

  await runSql(
    instance.config.databaseUrl,
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'",
  );
  await rung(2);
  await change(userId);
  await rung(3);
});
