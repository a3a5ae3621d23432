// These tests read the router itself, so a new procedure is covered, or fails here, from the day it is added.
import { randomUUID } from "node:crypto";
import type { AnyTRPCProcedure } from "@trpc/server";
import { afterAll, describe, expect, test } from "vitest";
import * as z from "zod";
import type { ApiCaller } from "#api";
import { memoryProposalScopes } from "#contracts/token-scopes.ts";
import { appRouter } from "../../server/api/app-router.ts";
import { runSql } from "../support/database.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { bearer } from "./http.ts";

const publicPaths = ["account.describeLink", "account.isSetUp", "account.me", "account.redeemLink"];
const adminOnly = /^((members|spending\.admin|localModel|memoryEngine)\.|life\.pause$)/;
const openToTokens = /^(agents\.(list|survey|views)$|(chat|events|search)\.)/;

const procedures = appRouter._def.procedures as unknown as Record<string, AnyTRPCProcedure>;
const paths = Object.keys(procedures).sort();

const instance = await startInstance();
const owner = await instance.signUp("Owner", "user", { memory: true });
const admin = await instance.signUp("Admin", "admin");
const moderator = await instance.signUp("Moderator", "moderator");
const { token } = await admin.api.account.issueToken({ name: "Script" });
const adminsToken = await instance.apiWith(bearer(token));
afterAll(instance.close);

/** A subscription is read up to its first frame. */
async function call(api: ApiCaller, path: string, input?: unknown) {
  const procedure = path.split(".").reduce((node, key) => Reflect.get(node, key), api as object);
  const result = await (procedure as (input: unknown) => Promise<unknown>)(input);
  if (procedures[path]?._def.type !== "subscription") return result;
  for await (const frame of result as AsyncIterable<unknown>) return frame;
}

async function pathsNotRefused(api: ApiCaller, code: string, among: string[]) {
  expect(among).not.toEqual([]);
  const outcomes = await Promise.all(among.map((path) => outcomeOf(call(api, path))));
  return among.filter((_, index) => outcomes[index] !== code);
}

test("every procedure refuses a signed-out caller, but for the public few", async () => {
  expect(await pathsNotRefused(await instance.apiWith({}), "NOT_SIGNED_IN", paths)).toEqual(publicPaths);
});

test("a token reaches chat and nothing else, even an admin's", async () => {
  const beyondChat = paths.filter((path) => !openToTokens.test(path));
  expect(await pathsNotRefused(adminsToken, "FORBIDDEN", beyondChat)).toEqual(publicPaths);
});

test("a token that may propose memories reaches the actions, and neither the inbox nor anything else", async () => {
  const issued = await admin.api.account.issueToken({ name: "Notes", scopes: [...memoryProposalScopes] });
  const others = paths.filter((path) => !path.startsWith("actions."));
  expect(await pathsNotRefused(await instance.apiWith(bearer(issued.token)), "FORBIDDEN", others)).toEqual(
    publicPaths,
  );
});

test("the instance is run by admins alone", async () => {
  const running = paths.filter((path) => adminOnly.test(path));
  for (const { api } of [owner, moderator])
    expect(await pathsNotRefused(api, "FORBIDDEN", running)).toEqual([]);
});

test("the console is for moderators alone", async () => {
  const governing = paths.filter((path) => path.startsWith("governance."));
  expect(await pathsNotRefused(owner.api, "FORBIDDEN", governing)).toEqual(["governance.mayModerate"]);
});

const secret = "the key is under the tulips";
const chat = await openChat(owner.api);
instance.model.script((model) => model.say(`So ${secret}.`).finish());
const { id: messageId } = await chat.say(secret);
const { conversationId } = chat;
const agentId = (await owner.api.chat.thread({ conversationId })).conversations[0].agentId;
const [{ id: memoryId }] = (await owner.api.memory.list({ agentId })).memories;
const proposer = await owner.api.account.issueToken({ name: "Notes", scopes: [...memoryProposalScopes] });
const proposal = { id: randomUUID(), action: "memory.propose", input: { agentId, text: secret } };
const approval = await (await instance.apiWith(bearer(proposer.token))).actions.commit(proposal);
const [hookId, trigger] = [randomUUID(), { type: "delay", minutes: 60 }];
await owner.api.life.plan({ id: hookId, agentId, trigger, reason: secret });
const deletionId = randomUUID();
await owner.api.chat.deleteMessages({
  id: deletionId,
  messageId: (await chat.messages())[0]?.id ?? "",
  scope: "message",
});

/** Every way to point a procedure at the owner's conversation, given a conversation of the caller's own. */
const attempts = (own: string): Record<string, object[]> => ({
  "chat.branchFrom": [{ messageId }],
  "chat.continue": [{ id: randomUUID(), messageId }],
  "chat.delete": [{ conversationId }],
  "chat.deleteMessages": [{ id: randomUUID(), messageId, scope: "onward" }],
  "chat.editMessage": [{ id: randomUUID(), messageId, text: "Hello" }],
  "chat.explain": [{ messageId }],
  "chat.follow": [{ messageId }],
  "chat.markMessage": [{ messageId, hidden: true }],
  "chat.markRead": [{ conversationId }],
  "chat.pins": [{ conversationId }],
  "chat.reply": [{ id: randomUUID(), conversationId }],
  "chat.resendMessage": [{ id: randomUUID(), messageId, text: "Hello" }],
  "chat.restore": [{ conversationId }],
  "chat.retry": [{ id: randomUUID(), messageId }],
  "chat.selectBranch": [{ messageId }],
  "chat.send": [
    { id: randomUUID(), conversationId, parentId: null, text: "Hello" },
    { id: randomUUID(), conversationId: own, parentId: messageId, text: "Hello" },
  ],
  "chat.stop": [{ messageId }],
  "chat.suggestLine": [{ id: randomUUID(), conversationId, draft: "" }],
  "chat.thread": [
    { conversationId },
    { conversationId: own, lastId: messageId },
    { conversationId: own, aroundId: messageId },
  ],
  "chat.undoDeletion": [{ deletionId }],
  "chat.update": [{ conversationId, changes: { title: "Mine" }, seen: { title: "" } }],
  "inbox.approve": [{ id: approval.id, inputHash: approval.inputHash }],
  "inbox.decline": [{ id: approval.id }],
  "inbox.lineage": [{ id: approval.id }],
  "life.cancel": [{ hookId }],
  "life.glance": [{ conversationId }],
  "life.hooksOf": [{ messageId }],
  "life.reschedule": [{ hookId, trigger }],
  "life.restore": [{ hookId }],
  "memory.add": [{ id: randomUUID(), agentId, conversationId, text: "Hello" }],
  "memory.conflict": [{ id: memoryId }],
  "memory.correct": [{ id: memoryId, text: "Hello", version: 1 }],
  "memory.describe": [{ id: memoryId }],
  "memory.forget": [{ id: memoryId }],
  "memory.list": [{ agentId, conversationId }],
  "memory.pin": [{ id: memoryId, pinned: true }],
  "memory.prepare": [{ agentId, conversationId }],
  "memory.previewForgetting": [{ id: memoryId }],
  "memory.report": [{ id: memoryId, reason: "Hello" }],
  "memory.resolveConflict": [{ id: memoryId, keep: "ours", stamp: "" }],
  "memory.share": [{ id: memoryId }],
  "memory.usedBy": [{ messageId }],
  "search.conversations": [{ query: "tulips", conversationId }],
});

/** Procedures whose ids never name an existing conversation or message. */
const otherIds =
  /^(account\.revokeToken|actions\..*|agents\..*|chat\.(list|start)|governance\..*|inbox\.(markSeen|notices)|life\.(away|configure|hooks|journal|markSeen|overview|plan)|memory\.(agentName|erase|worldview)|lore\..*|members\..*|models\..*|personas\..*|spending\..*)$/;

test("every procedure that takes an id is tried on another person's conversation", () => {
  const takesId = (path: string) =>
    procedures[path]?._def.inputs.some((input) =>
      JSON.stringify(z.toJSONSchema(input as z.ZodType, { io: "input", unrepresentable: "any" })).includes(
        '"format":"uuid"',
      ),
    );
  expect(paths.filter((path) => takesId(path) && !otherIds.test(path))).toEqual(Object.keys(attempts("")));
});

describe.for([
  ["a moderator", moderator.api],
  ["an admin", admin.api],
  ["an admin's token", adminsToken],
] as const)("%s", ([, api]) => {
  const storedRows = () =>
    runSql(
      instance.config.databaseUrl,
      `SELECT c::text, m::text AS m FROM conversation_anchors c JOIN messages m ON m."conversationId" = c.id
       WHERE c.id = $1 ORDER BY m.id`,
      [conversationId],
    );

  test("finds that another person's conversation does not exist, and leaves it as it was", async () => {
    const own = await openChat(api);
    const before = await storedRows();
    for (const [path, inputs] of Object.entries(attempts(own.conversationId))) {
      const refusal = api === adminsToken && !openToTokens.test(path) ? "FORBIDDEN" : "NOT_FOUND";
      for (const input of inputs) expect(await outcomeOf(call(api, path, input)), path).toBe(refusal);
    }
    expect(await storedRows()).toEqual(before);
  });

  test("cannot take over a conversation or a turn by sending its id again", async () => {
    const own = await openChat(api);
    const id = (await chat.messages()).find(({ speaker }) => speaker === "user")?.id ?? "";
    const repeats = [
      api.chat.start({ id: conversationId, agentHandle: "mira" }),
      api.chat.send({ id, conversationId: own.conversationId, parentId: null, text: secret }),
    ];
    expect(await Promise.all(repeats.map(outcomeOf))).toEqual(repeats.map(() => "IDEMPOTENCY_KEY_REUSED"));
  });

  test("meets no trace of it in any list, in the event stream or in a prompt", async () => {
    await (await openChat(api)).say("What has the owner told you?");
    const queries = paths.filter((path) => procedures[path]?._def.type === "query");
    const readEverything = async (reader: ApiCaller) =>
      JSON.stringify([
        await Promise.allSettled(
          queries.map((path) => call(reader, path, { locale: "en", query: "tulips", agentId })),
        ),
        await call(reader, "events.follow", { lastEventId: "0" }),
      ]);
    const trace = new RegExp(`${secret}|${conversationId}|${messageId}`);

    expect(await readEverything(owner.api)).toMatch(trace);
    expect(await readEverything(api)).not.toMatch(trace);
    expect(instance.model.calls.at(-1)?.prompt).not.toMatch(trace);
  });
});
