import { randomUUID } from "node:crypto";
import { expect, inject, test } from "vitest";
import { callerFor } from "#api";
import { compose } from "#compose";
import { startChatInstance } from "../support/chat-instance.ts";
import { runSql } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { manualClock } from "../support/manual-clock.ts";

const { api, cookie, config, clock, model, wayfolk, sql, beginReply, awaitSaved } = await startChatInstance();
const interrupted = { status: "interrupted", failure: { code: "INTERRUPTED" } };

/** Another web process on the same database. Its clock stands still, so it renews and saves nothing unasked. */
async function secondProcess() {
  const other = await compose(config, manualClock(clock.now().toISOString()));
  return { api: await callerFor(other, new Headers({ cookie })), close: other.close };
}

test("after a crash the saved text is marked interrupted, and Continue finishes it", async () => {
  const { chat, call, messageId, workflowId } = await beginReply("The gate");
  await awaitSaved(messageId, "The gate");
  await wayfolk.runtime.chat.recoverWorkflows();
  expect((await chat.messages()).at(-1).status).toBe("streaming");

  await sql(`UPDATE workflows SET "leaseOwner" = 'a process that died' WHERE id = $1`, [workflowId]);
  await eventually(async () => {
    await Promise.all([wayfolk.runtime.chat.recoverWorkflows(), wayfolk.runtime.chat.recoverWorkflows()]);
    expect((await chat.messages()).slice(1)).toMatchObject([
      { text: "Tell me" },
      { text: "The gate", ...interrupted },
    ]);
  });
  clock.advance(1000);
  await call.closed;
  await chat.ended(messageId);

  model.script((call) => call.say("The gate opens.").finish());
  await api.chat.continue({ id: randomUUID(), messageId });
  expect(await chat.ended(messageId)).toMatchObject({ text: "The gate opens.", status: "complete" });
});

test("a process that stalls past its lease unlocks the chat, and cannot overwrite what follows", async () => {
  const stalled = await secondProcess();
  const { chat, call, messageId } = await beginReply("Stale", stalled.api);
  clock.advance(21_000);
  await wayfolk.runtime.chat.recoverWorkflows();
  expect((await chat.messages()).at(-1)).toMatchObject(interrupted);

  await api.chat.retry({ id: randomUUID(), messageId });
  await Array.fromAsync(await api.chat.follow({ messageId }));
  call.say(" words").finish();
  await stalled.close();
  const { messages } = await api.chat.thread({ conversationId: chat.conversationId });
  expect(messages.at(-1)).toMatchObject({ text: "Good to see you.", status: "complete" });
});

test("a shutdown saves every word, and a follower in another process hears the end", async () => {
  const stopping = await secondProcess();
  const { call, messageId } = await beginReply("The gate", stopping.api);
  const frames = Array.fromAsync(await api.chat.follow({ messageId }));
  await stopping.close();
  await call.closed;
  expect(await frames).toMatchObject([{ text: "The gate" }, { type: "done", ...interrupted }]);
});

test("Stop reaches a reply that another process is writing", async () => {
  const { chat, call, messageId } = await beginReply("The gate");
  const other = await secondProcess();
  await other.api.chat.stop({ messageId });
  await other.close();
  clock.advance(1000);
  await call.closed;
  expect(await chat.ended(messageId)).toMatchObject({ text: "The gate", status: "stopped" });
});

test("a reply that ends while the database is away is saved when it returns", async () => {
  const { chat, call, messageId } = await beginReply("The gate");
  const name = new URL(config.databaseUrl).pathname.slice(1);
  const administer = (statement: string) => runSql(inject("postgresUrl"), statement);
  await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await administer(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`);
  await eventually(() => expect(wayfolk.platform.pool.totalCount).toBe(0));

  clock.advance(1000);
  call.say(" opens.").finish();
  await eventually(() => expect(clock.waits()).toEqual([1000]));
  await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  clock.advance(1000);

  expect(await chat.ended(messageId)).toMatchObject({ text: "The gate opens.", status: "complete" });
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });
});
