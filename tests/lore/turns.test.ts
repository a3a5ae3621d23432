import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { loreEntrySchema } from "#contracts/lore.ts";
import { runSql } from "../support/database.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { importBook, writeBook } from "./books.ts";

const instance = await startInstance();
afterAll(instance.close);

/** The names of the facts in the last prompt. */
const told = () =>
  Array.from(instance.model.calls.at(-1)?.prompt.matchAll(/fact:(\w+)/g) ?? [], ([, name]) => name).sort();
const fact = (name: string, rest = {}) => ({ keys: ["ash"], content: `fact:${name}`, ...rest });

async function newAgent({ api }) {
  const agent = await api.agents.create({ id: randomUUID(), soul: { name: "Wren" } });
  return { agentId: agent.id, handle: agent.handle };
}

test("an agent's owner links lore for everyone, and every other book is for its own user alone", async () => {
  const [owner, guest] = [await instance.signUp("Owner"), await instance.signUp("Guest")];
  const { agentId, handle } = await newAgent(owner);
  const unlinked = await writeBook(guest, [fact("unlinked")]);
  expect(await outcomeOf(guest.api.lore.setLink({ ...unlinked, agentId, linked: true }))).toBe("NOT_FOUND");
  await owner.api.agents.share({ agentId, shared: true });

  const chats = [];
  for (const [name, user] of Object.entries({ owner, guest })) {
    const [linked, everywhere, own] = await Promise.all(
      ["Linked", "Everywhere", "Chat"].map((kind) => writeBook(user, [fact(name + kind)])),
    );
    await user.api.lore.setLink({ ...linked, agentId, linked: true });
    await user.api.lore.edit({ ...everywhere, changes: { everywhere: true }, seen: { everywhere: false } });
    const chat = await openChat(user.api, handle);
    await user.api.chat.update({
      conversationId: chat.conversationId,
      changes: { lorebookId: own.bookId },
      seen: { lorebookId: null },
    });
    chats.push(chat);
  }
  await chats[0].say("An ash.");
  expect(told()).toEqual(["ownerChat", "ownerEverywhere", "ownerLinked"]);
  await chats[1].say("An ash.");
  expect(told()).toEqual(["guestChat", "guestEverywhere", "guestLinked", "ownerLinked"]);
});

test("each change to a book shows in the next turn, and a book that applies twice is told once", async () => {
  const user = await instance.signUp("Editor");
  const { lore } = user.api;
  const { agentId, handle } = await newAgent(user);
  const {
    bookId,
    entryIds: [entryId = ""],
  } = await writeBook(user, [fact("old")]);
  const chat = await openChat(user.api, handle);
  const everywhere = (on: boolean) =>
    lore.edit({ bookId, changes: { everywhere: on }, seen: { everywhere: !on } });
  const steps = [
    [() => lore.setLink({ bookId, agentId, linked: true }), ["old"]],
    [
      () =>
        lore.editEntry({ bookId, entryId, changes: { content: "fact:new" }, seen: { content: "fact:old" } }),
      ["new"],
    ],
    [() => lore.deleteEntry({ bookId, entryId }), []],
    [() => lore.restoreEntry({ bookId, entryId }), ["new"]],
    [() => everywhere(true), ["new"]],
    [() => lore.delete({ bookId }), []],
    [() => lore.restore({ bookId }), ["new"]],
    [() => everywhere(false).then(() => lore.setLink({ bookId, agentId, linked: false })), []],
  ] as const;
  for (const [change, expected] of steps) {
    await change();
    await chat.say("An ash.");
    expect(told(), String(change)).toEqual(expected);
  }
});

test("the book of a card is out of sight until its agent exists", async () => {
  const user = await instance.signUp("Importer");
  const id = randomUUID();
  const bookId = await importBook(instance, user, [fact("card")], id);
  expect([await user.api.lore.list(), await outcomeOf(user.api.lore.book({ bookId }))]).toEqual([
    [],
    "NOT_FOUND",
  ]);
  const { handle } = await user.api.agents.create({ id, soul: { name: "Wren" } });
  expect(await user.api.lore.list()).toMatchObject([{ id: bookId, agentIds: [id] }]);
  await (await openChat(user.api, handle)).say("An ash.");
  expect(told()).toEqual(["card"]);
});

test("a world's lore goes beside the newest message, and brings up an agent's", async () => {
  const user = await instance.signUp("Traveller");
  const { agentId, handle } = await newAgent(user);
  await runSql(
    instance.config.databaseUrl,
    "UPDATE agent_snapshots SET release = release + 1, world = jsonb_set(world, '{lore}', $2) WHERE id = $1",
    [agentId, JSON.stringify([loreEntrySchema.parse({ keys: ["harbour"], content: "fact:world of ash" })])],
  );
  await importBook(instance, user, [fact("agent")], agentId);
  await (await openChat(user.api, handle)).say("To the harbour.");
  const messages = instance.model.calls.at(-1)?.body.messages ?? [];
  expect([messages[0]?.content, messages.at(-1)?.content]).toEqual([
    expect.stringContaining("fact:agent"),
    expect.stringContaining("fact:world"),
  ]);
});

test("a sticky entry outlasts its key on its own branch only", async () => {
  const user = await instance.signUp("Swiper");
  const { agentId, handle } = await newAgent(user);
  await importBook(instance, user, [fact("held", { sticky: 20 })], agentId);
  const chat = await openChat(user.api, handle);
  const before = await chat.say("Hello.");
  for (const text of ["An ash.", "An oak.", "An elm."]) await chat.say(text);
  expect(told()).toEqual(["held"]);
  const { conversationId } = chat;
  await user.api.chat.branchFrom({ messageId: before.id });
  await chat.ended(
    (await user.api.chat.send({ id: randomUUID(), conversationId, parentId: before.id, text: "A yew." }))
      .replyId,
  );
  expect(told()).toEqual([]);
});
