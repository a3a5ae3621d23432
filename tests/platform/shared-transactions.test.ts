import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { announce, eventCursor, inAccount, recordAudit, shareTransactions } from "#platform";
import { startInstance } from "../support/instance.ts";

const instance = await startInstance();
afterAll(instance.close);
const { platform, verifyAudit } = instance.wayfolk;
const { db, clock } = platform;

/** Writes twice at once to an account's chain and its events, and returns the transaction's id. */
const note = (userId: string) => async (tx) => {
  const record = {
    category: "life",
    type: 'a "quoted" 类型',
    causeId: userId,
    payload: { text: "\0 \ud800 \\" },
  };
  const changes = [{ subject: "life", subjectId: userId }];
  await Promise.all(
    [1, 2].flatMap(() => [recordAudit(tx, clock, userId, record), announce(tx, clock, userId, changes)]),
  );
  return (await tx.$queryRaw`SELECT pg_current_xact_id()::text AS id`)[0].id;
};
const cursorsOf = (ids: string[]) => Promise.all(ids.map((id) => eventCursor(platform, id)));

test("accounts share a transaction, one piece of work each, and keep their own chains and numbers", async () => {
  const shared = shareTransactions(db);
  const [ada, ben] = [randomUUID(), randomUUID()];
  const [first, second, third] = await Promise.all([ada, ben, ada].map((id) => shared(id, note(id))));
  expect(second).toBe(first);
  expect(third).not.toBe(first);
  expect(await cursorsOf([ada, ben])).toEqual([4, 2]);
  expect(await verifyAudit()).toMatchObject({ intact: true });
});

test.for([
  ["throws", () => Promise.reject(new Error("No"))],
  ["breaks the transaction", (tx) => tx.$queryRaw`SELECT 1 / 0`],
])("work that %s leaves nothing behind, and costs the others nothing", async ([, fail]) => {
  const shared = shareTransactions(db);
  const [ada, ben] = [randomUUID(), randomUUID()];
  const outcomes = await Promise.allSettled([
    shared(ada, (tx) => note(ada)(tx).then(() => fail(tx))),
    shared(ben, note(ben)),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  expect(await cursorsOf([ada, ben])).toEqual([0, 2]);
});

test("an account that is locked elsewhere waits by itself", async () => {
  const shared = shareTransactions(db);
  const [ada, ben] = [randomUUID(), randomUUID()];
  const { later } = await inAccount(db, ada, async () => {
    const later = shared(ada, note(ada));
    await shared(ben, note(ben));
    expect(await cursorsOf([ada, ben])).toEqual([0, 2]);
    return { later };
  });
  await later;
  expect(await cursorsOf([ada])).toEqual([2]);
});
