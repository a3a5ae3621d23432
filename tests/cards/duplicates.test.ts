import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { cardFormats } from "#contracts/transfer.ts";
import { colourOf, pngCard, pngWith, textChunk, v2Card, worldInfo } from "../support/card-files.ts";
import { startChatInstance } from "../support/chat-instance.ts";
import { createDatabase, runSql } from "../support/database.ts";
import { relayTo } from "../support/database-relay.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { openLibrary } from "./library.ts";

const instance = await startChatInstance();

const character_book = { entries: [{ keys: ["oven"], content: "It is never cold." }] };
const baker = v2Card({ name: "Wren", description: "A baker.", first_mes: "Morning.", character_book });
const tides = worldInfo([{ key: ["tide"], content: "It turns at six." }]);

test.for([baker, tides])("a file saved another way is a duplicate", async (document) => {
  const { add } = await openLibrary(instance);
  const reversed = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const resaved = `\uFEFF\r\n${JSON.stringify(document, reversed, "\t").replaceAll("\n", "\r\n")}\r\n\r\n`;

  const first = await add(document);

  expect(first).toMatchObject({ duplicate: false, loreEntries: 1 });
  expect(await add(resaved, "Copy.JSON")).toEqual({ ...first, duplicate: true });
  expect(await (await openLibrary(instance)).add(document)).toMatchObject({ duplicate: false });
});

test("a PNG whose card is in another kind of chunk is a duplicate, and one with another picture is not", async () => {
  const { add } = await openLibrary(instance);
  const first = await add(pngCard(baker));
  expect(await add(pngWith([textChunk("CHARA", baker, "zTXt")]))).toEqual({ ...first, duplicate: true });
  expect((await add(pngCard(baker, "blue"))).handle).not.toBe(first.handle);
});

test.for([baker, tides])("a file sent four times at once is imported and audited once", async (document) => {
  const { add, api, account } = await openLibrary(instance);

  const items = await Promise.all([1, 2, 3, 4].map(() => add(document)));

  expect(items.map(({ duplicate }) => duplicate).sort()).toEqual([false, true, true, true]);
  expect(new Set(items.map(({ handle, id }) => handle ?? id)).size).toBe(1);
  expect(await api.lore.list()).toMatchObject([{ entryCount: 1 }]);
  const audited = `SELECT FROM audit_entries WHERE "chainId" = $1 AND type LIKE '%.imported'`;
  expect(await instance.sql(audited, [account.id])).toHaveLength(1);
});

test("a namesake replaces nothing", async () => {
  const { add, api, read, revise, download } = await openLibrary(instance);
  const first = await add(pngCard(baker, "red"));
  const chat = await openChat(api, first.handle);
  await chat.say("One loaf");
  const [before, said] = [await read(first.handle), await chat.messages()];

  const second = await add(pngCard(v2Card({ name: "Wren", description: "A smuggler." }), "blue"));
  await revise(second.handle, { description: "A retired smuggler." });

  expect(second.handle).not.toBe(first.handle);
  expect(await read(first.handle)).toEqual(before);
  expect(await chat.messages()).toEqual(said);
  expect(await colourOf(await download(first.handle, "png"))).toBe("red");
});

test("one's own export is a duplicate in every format, until the agent changes", async () => {
  const { add, api, download, revise } = await openLibrary(instance);
  const made = await api.agents.create({ id: randomUUID(), soul: { name: "Osk", values: "Thrift." } });
  const imported = await add(pngCard(baker));
  await revise(imported.handle, { voice: "Low." });

  for (const { handle } of [made, imported]) {
    for (const format of cardFormats) {
      expect(await add(download(handle, format))).toMatchObject({ handle, duplicate: true });
    }
  }
  const older = await download(made.handle);
  await revise(made.handle, { values: "Plenty." });
  expect(await add(older)).toMatchObject({ duplicate: false });
});

test("one's own export of a lorebook is a duplicate", async () => {
  const { add, download, editEntry } = await openLibrary(instance);
  const { id } = await add(tides);
  await editEntry(id, 0, { content: "It turns at seven." });
  expect(await add(download(id), "Another name.json")).toMatchObject({ id, duplicate: true });
});

test("what was deleted imports afresh, and the deleted copy can still be restored", async () => {
  const { add, api, read, revise } = await openLibrary(instance);
  const [agent, book] = [await add(baker), await add(tides)];
  const agentId = (await read(agent.handle)).view.id;
  await revise(agent.handle, { description: "Spoiled." });
  await api.agents.delete({ agentId });
  await api.lore.delete({ bookId: book.id });

  const again = await add(baker);

  expect(again).toMatchObject({ duplicate: false, loreEntries: 1 });
  expect((await read(again.handle)).soul.description).toBe("A baker.");
  expect(await add(baker)).toEqual({ ...again, duplicate: true });
  expect(await add(tides)).toMatchObject({ duplicate: false, loreEntries: 1 });
  await api.agents.keep({ agentId });
  await api.lore.restore({ bookId: book.id });
  expect((await read(agent.handle)).soul.description).toBe("Spoiled.");
});

test("with Realm down an import leaves nothing, and works when it is sent again", async () => {
  const relay = await relayTo(await createDatabase());
  const split = await startInstance({ env: { REALM_DATABASE_URL: relay.url } });
  onTestFinished(split.close);
  const { add, refusalOf } = await openLibrary(split);
  const rows = "SELECT FROM agent_cards UNION ALL SELECT FROM lorebooks UNION ALL SELECT FROM lore_links";

  relay.become("stopped");
  expect(await refusalOf(baker)).toMatchObject({ code: "REALM_UNAVAILABLE" });
  expect(await runSql(split.config.databaseUrl, rows)).toEqual([]);

  relay.become("up");
  expect(await add(baker)).toMatchObject({ duplicate: false, loreEntries: 1 });
});

test("an import that a crash cut short stays out of sight, and the next one finishes it", async () => {
  const { add, api, account } = await openLibrary(instance);
  const first = await add(baker);
  await instance.sql('UPDATE agent_cards SET "importedAt" = NULL WHERE "ownerId" = $1', [account.id]);
  await instance.sql('DELETE FROM agent_snapshots WHERE "ownerId" = $1', [account.id]);
  expect(await api.lore.list()).toEqual([]);

  expect(await add(baker)).toEqual(first);
  expect(await api.lore.list()).toHaveLength(1);
});

test("a card that SillyTavern has merely used since is a duplicate", async () => {
  const { add } = await openLibrary(instance);
  const first = await add({ ...baker, chat: "Wren - Monday", fav: false });
  expect(await add({ ...baker, chat: "Wren - Tuesday", fav: true })).toEqual({ ...first, duplicate: true });
});

test("a card finds its lorebook under the name of any of its copies", async () => {
  const { add, promptFor } = await openLibrary(instance);
  for (const name of ["Atlas (old).json", "Atlas.json"]) await add(tides, name);
  const { handle } = await add(v2Card({ name: "Wren", extensions: { world: "Atlas" } }));
  expect(await promptFor(handle, "When is the tide?")).toContain("It turns at six.");
});

test.for([
  ["It turns at six.", undefined],
  ["It turns at noon.", [{ code: "CARD_BOOK_DIFFERS", detail: "Atlas" }]],
] as const)(
  "a card's copy of a lorebook that says %j is compared with the user's own",
  async ([content, warnings]) => {
    const { add } = await openLibrary(instance);
    await add(tides, "Atlas.json");
    const character_book = { name: "Atlas", entries: [{ keys: ["tide"], content }] };
    const item = await add(v2Card({ name: "Wren", character_book, extensions: { world: "Atlas" } }));
    expect(item.warnings).toEqual(warnings);
  },
);

test.for([baker, tides])("a file with its keys in capitals is read like any other", async (document) => {
  const { add } = await openLibrary(instance);
  const shouted = JSON.stringify(document).replace(/"\w+":/g, (key) => key.toUpperCase());
  const item = await add(shouted);
  expect(item).toMatchObject({ duplicate: false, loreEntries: 1 });
  expect(await add(document)).toEqual({ ...item, duplicate: true });
});
