import { randomUUID } from "node:crypto";
import { afterAll, expect, onTestFinished, test } from "vitest";
import type { ApiCaller } from "#api";
import { lorebookSettingsSchema, loreEntrySchema } from "#contracts/lore.ts";
import { inAccount } from "#platform";
import { appRouter } from "../../server/api/app-router.ts";
import { insertLorebook } from "../../server/runtime/lore/lorebook-store.ts";
import { bearer } from "../accounts/http.ts";
import { createDatabase } from "../support/database.ts";
import { relayTo } from "../support/database-relay.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { createAgent, locale } from "./library.ts";

const instance = await startInstance();
const owner = await instance.signUp("Owner");
const guest = await instance.signUp("Guest");
const admin = await instance.signUp("Admin", "admin");
const { db, clock } = instance.wayfolk.platform;
afterAll(instance.close);

/** Every procedure that names an agent: those for its readers, and those for whoever may edit it. */
const callsOn = ({ agents }: ApiCaller, { agentId, handle }: { agentId: string; handle: string }) => ({
  reading: {
    read: () => agents.read({ handle, locale }),
    brain: () => agents.brain({ agentId }),
    changeBrain: () => agents.changeBrain({ agentId, changes: {}, seen: {} }),
    duplicate: () => agents.duplicate({ agentId, id: randomUUID() }),
  },
  editing: {
    revise: () => agents.revise({ agentId, baseVersion: 1, soul: { name: "Taken" } }),
    restore: () => agents.restore({ agentId, version: 1 }),
    draftRoutine: () => agents.draftRoutine({ agentId, locale }),
    history: () => agents.history({ agentId }),
    diff: () => agents.diff({ agentId, from: 1, to: 1 }),
    share: () => agents.share({ agentId, shared: true }),
    removePicture: () => agents.removePicture({ agentId }),
    delete: () => agents.delete({ agentId }),
  },
});
const outcomesOf = async (calls: Record<string, () => Promise<unknown>>) => [
  ...new Set(await Promise.all(Object.values(calls).map((call) => outcomeOf(call())))),
];

/** A shared agent with a card's lorebook, and a guest's conversation with it. */
async function sharedWithGuest(description: string) {
  const agent = await createAgent(owner.api, { name: "Wren", description });
  await inAccount(db, owner.account.id, (tx) =>
    insertLorebook(tx, clock, {
      ownerId: owner.account.id,
      name: "Harbour",
      settings: lorebookSettingsSchema.parse({}),
      entries: [{ entry: loreEntrySchema.parse({ keys: ["boat"], content: "The Pipit leaks." }) }],
      cardAgentId: agent.agentId,
    }),
  );
  await owner.api.agents.share({ agentId: agent.agentId, shared: true });
  const chat = await openChat(guest.api, agent.handle);
  await chat.say("Hello");
  async function partner() {
    const { conversations } = await guest.api.chat.thread({ conversationId: chat.conversationId });
    const [view] = await guest.api.agents.views({ ids: conversations.map(({ agentId }) => agentId), locale });
    if (!view) throw new Error("the conversation has no agent");
    return view;
  }
  return { ...agent, chat, partner };
}

const loreOf = (agentId: string) =>
  db.loreEntry.findMany({
    where: { book: { links: { some: { agentId } } } },
    select: { entry: true, book: { select: { ownerId: true } } },
  });
const guestsLore = [{ entry: { content: "The Pipit leaks." }, book: { ownerId: guest.account.id } }];

test("a private agent does not exist for anyone else, an admin included", async () => {
  const agent = await createAgent(owner.api, { name: "Secret", tags: ["secret"] });
  const { agentId, handle } = agent;
  const { reading, editing } = callsOn(admin.api, agent);
  const others = {
    keep: () => admin.api.agents.keep({ agentId }),
    review: () => admin.api.agents.review({ agentId, locale }),
    start: () => openChat(admin.api, handle),
    startById: () => openChat(admin.api, agentId),
  };
  expect(await outcomesOf({ ...reading, ...editing, ...others })).toEqual(["NOT_FOUND"]);
  const untried = Object.keys(appRouter.agents).filter(
    (name) => !(name in { ...reading, ...editing, ...others }),
  );
  expect(untried).toEqual(["list", "views", "survey", "create", "draft", "countTokens"]);
  expect(await outcomeOf(admin.api.agents.create({ id: agentId, soul: { name: "Secret" } }))).toBe(
    "IDEMPOTENCY_KEY_REUSED",
  );

  async function seenBy({ api }: typeof admin) {
    const headers = bearer((await api.account.issueToken({ name: "Script" })).token);
    const body = JSON.stringify({ model: handle, messages: [{ role: "user", content: "Hello" }] });
    const lists = [
      await api.agents.list({ locale }),
      await api.agents.views({ ids: [agentId], locale }),
      await api.agents.survey(),
      await (await fetch(`${instance.url}/v1/models`, { headers })).json(),
    ];
    const completion = await fetch(`${instance.url}/v1/chat/completions`, { method: "POST", headers, body });
    return [...lists.map((list) => JSON.stringify(list).includes("secret")), completion.ok];
  }
  expect(await seenBy(owner)).not.toContain(false);
  expect(await seenBy(admin)).not.toContain(true);
});

test("a shared agent is for all to read and copy, and for its owner alone to edit", async () => {
  const agent = await sharedWithGuest("A baker.");
  const { reading, editing } = callsOn(admin.api, agent);
  expect(await outcomesOf(reading)).toEqual(["ok"]);
  expect(await outcomesOf(editing)).toEqual(["FORBIDDEN"]);

  const copy = await guest.api.agents.duplicate({ agentId: agent.agentId, id: randomUUID() });
  expect(await guest.api.agents.read({ ...copy, locale })).toMatchObject({
    soul: { description: "A baker." },
    view: { shared: false, mayEdit: true },
  });
  expect(await loreOf(copy.id)).toMatchObject(guestsLore);
});

test("the instance's own agents are edited by admins, and stay shared", async () => {
  const { view } = await admin.api.agents.read({ handle: "yuki", locale });
  expect(view.mayEdit).toBe(true);
  expect(await outcomesOf(callsOn(guest.api, { ...view, agentId: view.id }).editing)).toEqual(["FORBIDDEN"]);
  expect(await outcomeOf(admin.api.agents.share({ agentId: view.id, shared: false }))).toBe("BAD_INPUT");
});

test("the users of an unshared agent keep their history, never meet later edits, and may keep a successor", async () => {
  const { agentId, chat, partner, revise, read } = await sharedWithGuest("A baker.");
  await guest.api.agents.changeBrain({ agentId, changes: { replyTokens: 99 }, seen: { replyTokens: null } });
  await owner.api.agents.share({ agentId, shared: false });
  await revise({ name: "Smuggler", description: "A smuggler." });

  await chat.say("Still there?");
  expect(instance.model.calls.at(-1)?.prompt).toContain("A baker.");
  expect(await chat.messages()).toHaveLength(4);
  expect(await guest.api.agents.views({ ids: [agentId], locale })).toEqual([]);
  const { id, ...standIn } = await partner();
  expect(standIn).toMatchObject({ name: "Wren", gone: "withdrawn", mayEdit: false });

  await Promise.all([guest.api.agents.keep({ agentId: id }), guest.api.agents.keep({ agentId: id })]);
  await owner.api.agents.share({ agentId, shared: true });
  expect(await partner()).toMatchObject({ id, name: "Wren", gone: null, mayEdit: true, shared: false });
  expect(await guest.api.agents.brain({ agentId: id })).toMatchObject({ replyTokens: 99 });
  expect(await loreOf(id)).toMatchObject(guestsLore);
  expect((await read()).soul.description).toBe("A smuggler.");
});

test("undoing a deletion leaves everyone as they were", async () => {
  const { agentId, handle, partner } = await sharedWithGuest("A baker.");
  const ownChat = await openChat(owner.api, handle);
  const rows = () => Promise.all([db.agentSnapshot.count(), db.lorebook.count(), db.loreLink.count()]);
  const before = [await partner(), await rows()];

  await owner.api.agents.delete({ agentId });
  expect(await outcomeOf(openChat(owner.api, handle))).toBe("NOT_FOUND");
  expect(await owner.api.agents.views({ ids: [agentId], locale })).toMatchObject([{ gone: "deleted" }]);
  expect(await ownChat.say("Goodbye")).toMatchObject({ status: "complete" });
  expect(await partner()).toMatchObject({ gone: "withdrawn" });

  await owner.api.agents.keep({ agentId });
  expect([await partner(), await rows()]).toEqual(before);
});

test("with Realm down, edits are refused by name while the library, the Brain and chat go on", async () => {
  const relay = await relayTo(await createDatabase());
  const apart = await startInstance({ env: { REALM_DATABASE_URL: relay.url } });
  onTestFinished(apart.close);
  const { api } = await apart.signUp("Ilo");
  const agent = await createAgent(api);
  relay.become("stopped");

  const { reading, editing } = callsOn(api, agent);
  const { duplicate, ...local } = reading;
  const { draftRoutine: _, ...stored } = editing;
  expect(await outcomesOf({ ...stored, duplicate, create: () => createAgent(api) })).toEqual([
    "REALM_UNAVAILABLE",
  ]);
  expect(await outcomesOf(local)).toEqual(["ok"]);
  expect(await (await openChat(api, agent.handle)).say("Hello")).toMatchObject({ status: "complete" });
});
