import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, test } from "vitest";
import { limits } from "#contracts/limits.ts";
import { dayMs } from "#platform";
import { newRoute } from "../../components/models/new-route.ts";
import { readStandIns } from "../../server/runtime/chat/read-history.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";

const instance = await startInstance();
const { model, clock } = instance;
const { db } = instance.wayfolk.platform;
const { api } = await instance.signUp("Ilo", "admin");
afterAll(instance.close);

/** A chat in which each line has been said and answered with "Re: " and the line. */
async function chatOf(...lines: string[]) {
  const chat = await openChat(api);
  for (const line of lines) {
    model.script((call) => call.say(`Re: ${line}`).finish());
    await chat.say(line);
  }
  const { conversationId } = chat;
  const conversation = async () => (await api.chat.thread({ conversationId })).conversations[0];
  return {
    ...chat,
    conversation,
    ids: (await chat.messages()).slice(1).map(({ id }) => id),
    texts: async () => (await chat.messages()).slice(1).flatMap(({ text, deleted }) => (deleted ? [] : text)),
    update: async (changes, seen?) =>
      api.chat.update({ conversationId, changes, seen: seen ?? (await conversation()) }),
  };
}

const edit = (messageId: string, text: string, id = randomUUID()) =>
  api.chat.editMessage({ id, messageId, text });
async function remove(messageId: string, scope = "message", deletionId = randomUUID()) {
  await api.chat.deleteMessages({ id: deletionId, messageId, scope });
  return { deletionId };
}
const lastPrompt = () => model.calls.at(-1).prompt;
const addAgent = async (soul) => (await api.agents.create({ id: randomUUID(), soul })).handle;

describe("editing", () => {
  test("two tabs that edit one message both keep their words, and a repeat adds nothing", async () => {
    const chat = await chatOf("tulips", "roses");
    const id = randomUUID();
    await edit(chat.ids[0], "asters");
    await Promise.all([edit(chat.ids[0], "lilies", id), edit(chat.ids[0], "lilies", id)]);

    expect(await outcomeOf(edit(chat.ids[0], "other words", id))).toBe("IDEMPOTENCY_KEY_REUSED");
    expect(await chat.texts()).toEqual(["lilies", "Re: tulips", "roses", "Re: roses"]);
    const { siblingIds } = (await chat.messages())[1];
    expect(siblingIds).toHaveLength(3);
    await api.chat.selectBranch({ messageId: siblingIds[1] });
    expect(await chat.texts()).toEqual(["asters", "Re: tulips", "roses", "Re: roses"]);
  });

  test("a tab that has not seen an edit or a deletion sends after it", async () => {
    const chat = await chatOf("tulips");
    const { conversationId } = chat;
    const send = async (text, parentId) =>
      chat.ended((await api.chat.send({ id: randomUUID(), conversationId, parentId, text })).replyId);
    await edit(chat.ids[1], "Edited");
    const { id } = await send("one", chat.ids[1]);
    await remove(id);
    await send("two", id);
    expect(await chat.texts()).toEqual(["tulips", "Edited", "one", "two", "Good to see you."]);
  });

  test("deleting an edit goes back to the earlier wording, and keeps what follows", async () => {
    const chat = await chatOf("tulips");
    const id = randomUUID();
    await edit(chat.ids[0], "asters", id);
    await remove(id, "version");
    expect(await chat.texts()).toEqual(["tulips", "Re: tulips"]);
  });
});

test("after branching, the later messages are one step away, by the way that was last taken", async () => {
  const chat = await chatOf("tulips", "roses");
  await chat.ended((await api.chat.retry({ id: randomUUID(), messageId: chat.ids[3] })).replyId);
  await api.chat.selectBranch({ messageId: chat.ids[3] });
  await api.chat.branchFrom({ messageId: chat.ids[1] });
  expect(await chat.conversation()).toMatchObject({ leafId: chat.ids[1], laterId: chat.ids[2] });
  await api.chat.selectBranch({ messageId: chat.ids[2] });
  expect(await chat.texts()).toEqual(["tulips", "Re: tulips", "roses", "Re: roses"]);
});

test("an agent can be asked to speak first, or after an unanswered message, but not twice", async () => {
  const chat = await openChat(api, await addAgent({ name: "Mute" }));
  const ask = (id = randomUUID()) => api.chat.reply({ id, conversationId: chat.conversationId });
  const id = randomUUID();
  expect(await chat.messages()).toEqual([]);
  const opening = await chat.ended((await ask(id)).replyId);
  expect((await ask(id)).replyId).toBe(opening.id);
  expect(await outcomeOf(ask())).toBe("BAD_INPUT");

  await remove((await chat.say("Hello")).id);
  await chat.ended((await ask()).replyId);
  expect((await chat.messages()).map(({ speaker }) => speaker)).toEqual(["agent", "user", "agent"]);
});

test.for([
  ["edited", (messageId) => edit(messageId, "Never mind")],
  ["hidden", (messageId) => api.chat.markMessage({ messageId, hidden: true })],
  ["deleted", (messageId) => remove(messageId)],
] as const)(
  "words that were %s leave the prompt, and the summaries that covered them go dormant",
  async ([, change]) => {
    const chat = await chatOf("tulips");
    await chat.say("The key is under the anvil");
    const messages = await chat.messages();
    const { conversationId } = chat;
    const summary = (throughDepth: number, text: string) => {
      const throughId = messages[throughDepth].id;
      return {
        id: randomUUID(),
        conversationId,
        throughId,
        fromDepth: 0,
        throughDepth,
        text,
        createdAt: clock.now(),
      };
    };
    await db.summary.createMany({
      data: [summary(2, "Tulips."), summary(3, "An anvil."), summary(4, "An anvil.")],
    });

    await change(messages[3].id);
    await chat.say("Where was it?");

    expect(lastPrompt()).not.toContain("anvil");
    expect((await readStandIns(instance.wayfolk.platform, conversationId, 6)).summaries).toMatchObject([
      { text: "Tulips." },
    ]);
  },
);

test("nothing changes the thread while a reply is being written", async () => {
  const chat = await chatOf("tulips");
  const [messageId] = chat.ids;
  const deletion = await remove(chat.ids[1]);
  const next = model.nextCall();
  await chat.send("roses");
  const call = await next;
  const changes = [
    edit(messageId, "asters"),
    remove(messageId),
    api.chat.undoDeletion(deletion),
    api.chat.branchFrom({ messageId }),
    api.chat.markMessage({ messageId, hidden: true }),
    api.chat.resendMessage({ id: randomUUID(), messageId, text: "asters" }),
  ];
  expect(new Set(await Promise.all(changes.map(outcomeOf)))).toEqual(new Set(["REPLY_IN_PROGRESS"]));

  await api.chat.delete({ conversationId: chat.conversationId });
  await call.closed;
});

test("pins have a limit, and a pin follows its message through an edit", async () => {
  const chat = await chatOf(
    ...Array.from({ length: limits.pinnedMessages / 2 + 1 }, (_, turn) => `Line ${turn}`),
  );
  const pin = (messageId) => outcomeOf(api.chat.markMessage({ messageId, pinned: true }));
  for (const id of chat.ids.slice(0, limits.pinnedMessages)) expect(await pin(id)).toBe("ok");
  expect([await pin(chat.ids[0]), await pin(chat.ids.at(-1))]).toEqual(["ok", "TOO_MANY_PINS"]);

  await edit(chat.ids[0], "Reworded");
  const pinned = (await api.chat.pins({ conversationId: chat.conversationId })).messages.map(
    ({ text }) => text,
  );
  expect(pinned).toHaveLength(limits.pinnedMessages);
  expect(pinned).toContain("Reworded");
});

test("macros in a message are expanded once, and its aside is for the reader alone", async () => {
  const chat = await chatOf();
  const id = randomUUID();
  const typed = "{{user}} rolls {{roll:1d999999}} for {{char}} at {{time}} {{comment: fingers crossed}}";
  const replyId = await chat.send(typed, id);
  await chat.ended(replyId);
  clock.advance(3_600_000);

  expect(await chat.send(typed, id)).toBe(replyId);
  expect((await chat.texts())[0]).toMatch(
    /^Ilo rolls \d+ for Mira at \d.* \{\{comment: fingers crossed\}\}$/,
  );
  expect(lastPrompt()).not.toContain("fingers crossed");
  expect(await outcomeOf(chat.send("{{// nothing}}"))).toBe("BAD_INPUT");
});

describe("a conversation's settings", () => {
  test("greetings follow the persona until someone has answered", async () => {
    const { api } = await instance.signUp("Wren");
    const [ash, bo] = [randomUUID(), randomUUID()];
    await api.personas.create({ id: ash, name: "Ash", description: "", isDefault: true });
    await api.personas.create({ id: bo, name: "Bo", description: "", isDefault: false });
    const { handle } = await api.agents.create({
      id: randomUUID(),
      soul: { name: "Host", greetings: ["Hi, {{user}}."] },
    });
    const { conversationId, messages, say } = await openChat(api, handle);
    const become = (personaId, before) =>
      api.chat.update({ conversationId, changes: { personaId }, seen: { personaId: before } });
    const greeting = async () => (await messages())[0].text;

    expect(await greeting()).toBe("Hi, Ash.");
    await become(bo, ash);
    expect(await greeting()).toBe("Hi, Bo.");
    await say("Hello");
    await become(null, bo);
    expect(await greeting()).toBe("Hi, Bo.");
  });

  test("two tabs may change different fields, and are told when they change the same one", async () => {
    const chat = await chatOf();
    const stale = await chat.conversation();
    await chat.update({ title: "Tulips", note: { text: "Keep it eerie." } });
    await chat.update({ kind: "story" }, stale);
    expect(await outcomeOf(chat.update({ title: "Roses" }, stale))).toBe("EDIT_CONFLICT");
    expect(await chat.conversation()).toMatchObject({ title: "Tulips", kind: "story", note: { depth: 4 } });
    await chat.update({ note: null });
    expect((await chat.conversation()).note).toBeNull();
  });

  test("a change of model applies to that chat's next turn alone", async () => {
    const [chat, other] = [await chatOf(), await chatOf()];
    const settings = { ...newRoute("custom", false), name: "Second", baseUrl: model.url, model: "second" };
    await chat.update({
      routeId: (await api.models.create({ settings: { ...settings, sidecarMode: "inline" } })).id,
    });
    await chat.say("Hello");
    await other.say("Hello");
    expect(model.calls.slice(-2).map(({ body }) => body.model)).toEqual(["second", "scripted"]);
  });

  test("another person's persona, lorebook or model cannot be chosen", async () => {
    const other = (await instance.signUp("Other", "admin")).api;
    const personaId = randomUUID();
    await other.personas.create({ id: personaId, name: "Ash", description: "", isDefault: false });
    const lorebookId = (await other.lore.create({ name: "Theirs" })).id;
    const settings = {
      ...newRoute("custom", false),
      name: "Theirs",
      baseUrl: model.url,
      model: "m",
      shared: false,
    };
    const routeId = (await other.models.create({ settings })).id;
    const chat = await chatOf();
    for (const changes of [{ personaId }, { lorebookId }, { routeId }]) {
      expect(await outcomeOf(chat.update(changes))).toBe("NOT_FOUND");
    }
  });
});

test("archived, deleted and trial chats stay out of the list, and writing brings one back from the archive", async () => {
  const { api } = await instance.signUp("Tidy");
  const [archived, deleted] = [await openChat(api), await openChat(api)];
  const listed = async (archived = false) =>
    (await api.chat.list({ archived })).conversations.map(({ id }) => id);
  await api.chat.start({ id: randomUUID(), agentHandle: "mira", trial: true });
  await api.chat.update({
    conversationId: archived.conversationId,
    changes: { archived: true },
    seen: { archived: false },
  });
  await api.chat.delete({ conversationId: deleted.conversationId });

  expect([await listed(), await listed(true)]).toEqual([[], [archived.conversationId]]);
  expect(await outcomeOf(deleted.messages())).toBe("NOT_FOUND");
  await archived.say("Hello again");
  await api.chat.restore({ conversationId: deleted.conversationId });
  expect([(await listed()).length, await listed(true)]).toEqual([2, []]);
});

test("deleted words never reach a client, and are erased after a day along with stale trial chats", async () => {
  const [chat, whole] = [await chatOf("anvil", "roses"), await chatOf("anvil")];
  const trialId = randomUUID();
  await api.chat.start({ id: trialId, agentHandle: "mira", trial: true });
  const old = await remove(chat.ids[0]);
  await api.chat.delete({ conversationId: whole.conversationId });
  expect((await chat.messages())[1]).toMatchObject({ deleted: true, text: "" });
  clock.advance(dayMs / 2);
  const recent = await remove(chat.ids[2]);
  expect(await outcomeOf(remove(chat.ids[2], "message", recent.deletionId))).toBe("ok");
  clock.advance(dayMs / 2 + 1);

  await instance.wayfolk.runtime.chat.eraseDeleted();

  expect(await db.message.count({ where: { text: "anvil" } })).toBe(0);
  expect(await db.conversationAnchor.count({ where: { id: { in: [whole.conversationId, trialId] } } })).toBe(
    0,
  );
  expect(await outcomeOf(api.chat.undoDeletion(old))).toBe("NOT_FOUND");
  await api.chat.undoDeletion(recent);
  expect(await chat.texts()).toEqual(["Re: anvil", "roses", "Re: roses"]);
});
