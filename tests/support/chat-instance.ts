import { randomUUID } from "node:crypto";
import { afterAll, expect } from "vitest";
import { runSql } from "./database.ts";
import { eventually } from "./eventually.ts";
import { openChat, startInstance } from "./instance.ts";

/** An instance for one test file, with its admin signed in. */
export async function startChatInstance(options?: Parameters<typeof startInstance>[0]) {
  const instance = await startInstance(options);
  afterAll(instance.close);
  const user = await instance.signUp("Ilo", "admin");
  const sql = (text: string, values?: unknown[]) => runSql(instance.config.databaseUrl, text, values);

  /** A new conversation whose first reply has said this much, and is still being written. */
  async function beginReply(text: string, api = user.api) {
    const chat = await openChat(api);
    const called = instance.model.nextCall();
    const workflowId = randomUUID();
    const messageId = await chat.send("Tell me", workflowId);
    const call = (await called).say(text);
    let heard = "";
    for await (const frame of await api.chat.follow({ messageId })) {
      expect(frame.type).toBe("delta");
      heard += frame.text;
      if (heard === text) break;
    }
    return { chat, call, messageId, workflowId };
  }

  /** Lets a second pass, in which what a reply has said must reach the database. */
  async function awaitSaved(messageId: string, text: string) {
    await eventually(() => expect(instance.clock.waits().some((waitMs) => waitMs <= 1000)).toBe(true));
    instance.clock.advance(1000);
    await eventually(async () =>
      expect(await sql("SELECT text FROM messages WHERE id = $1", [messageId])).toEqual([{ text }]),
    );
  }

  const auditOf = (causeId: string) =>
    sql('SELECT type, payload FROM audit_entries WHERE "causeId" = $1 ORDER BY seq', [causeId]);

  return { ...instance, ...user, sql, beginReply, awaitSaved, auditOf };
}

/** Matches what a tRPC caller throws for this error code. */
export const refusal = (code: string) => ({ cause: { code } });
