import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { cardFormats } from "#contracts/transfer.ts";
import {
  cardIn,
  colourOf,
  picture,
  pngCard,
  pngTexts,
  pngWith,
  textChunk,
  unzip,
  v2Card,
  v3Card,
  worldInfo,
  zipOf,
} from "../support/card-files.ts";
import { startChatInstance } from "../support/chat-instance.ts";
import { openLibrary } from "./library.ts";

const instance = await startChatInstance();
const [first, second] = [await openLibrary(instance), await openLibrary(instance)];

test("a PNG export has the edit in every copy, and nothing of the card whose picture it took", async () => {
  const { add, revise, setPortrait, download } = first;
  const fields = { name: "Wren", description: "In a red cloak." };
  const { handle } = await add(pngCard({ ...v2Card(fields), ...fields, char_persona: fields.description }));
  await revise(handle, { description: "In a grey cloak." });
  const other = v2Card({ name: "Osk" });
  await setPortrait(
    handle,
    await pngWith([textChunk("chara", other), textChunk("ccv3", other, "zTXt")], "blue"),
  );

  const png = await download(handle, "png");

  const description = "In a grey cloak.";
  const edited = { description, char_persona: description, data: { name: "Wren", description } };
  expect(pngTexts(png).map(([keyword, text]) => [keyword, JSON.parse(String(text))])).toMatchObject([
    ["chara", { ...edited, spec: "chara_card_v2" }],
    ["ccv3", { ...edited, spec: "chara_card_v3" }],
  ]);
  expect(png.includes("zTXt")).toBe(false);
  expect(await colourOf(png)).toBe("blue");
});

test("a card's files, used or not, survive a trip from CHARX to PNG and back", async () => {
  const files = {
    "assets/main.webp": await picture("blue", "webp"),
    "assets/joy.png": await picture(),
    "module.risum": Buffer.from("scripts"),
  };
  const assets = [
    { type: "icon", name: "main", uri: "embeded://assets/main.webp", ext: "webp" },
    { type: "emotion", name: "joy", uri: "embeded://assets/joy.png", ext: "png", x_note: 1 },
  ];

  const { handle } = await first.add(zipOf({ "card.json": v3Card({ name: "Wren", assets }), ...files }));
  const copy = await second.add(first.download(handle, "png"));

  const { "card.json": card, ...unpacked } = await unzip(await second.download(copy.handle, "charx"));
  expect(unpacked).toEqual(files);
  expect(JSON.parse(String(card)).data.assets).toEqual(assets);
  expect((await first.exported(handle)).data.assets[1].uri).toBe(
    `data:image/png;base64,${files["assets/joy.png"].toString("base64")}`,
  );
});

test("a CHARX's icon loses the older card inside it, and gives way to a new portrait", async () => {
  const { add, download, setPortrait } = first;
  const card = v3Card({ name: "Wren", assets: [{ type: "icon", name: "main", uri: "embeded://old.png" }] });
  const { handle } = await add(zipOf({ "card.json": card, "old.png": await pngCard({ name: "Older" }) }));
  expect(pngTexts((await unzip(await download(handle, "charx")))["old.png"])).toEqual([]);

  await setPortrait(handle, await picture("green"));

  const { "card.json": exported, ...files } = await unzip(await download(handle, "charx"));
  const [[path, icon], ...others] = Object.entries(files);
  expect(JSON.parse(String(exported)).data.assets).toEqual([
    { type: "icon", name: "main", uri: `embeded://${path}`, ext: "png" },
  ]);
  expect([await colourOf(icon), others]).toEqual(["green", []]);
});

test("numbers past a double's reach, NUL and half a surrogate come out as they went in", async () => {
  const { add, download } = first;
  const oddities = '"id":12345678901234567891,"far":1e999,"__proto__":{"a":"\\u0000\\ud83e"}';
  const book = `"character_book":{${oddities},"entries":[{"content":"a\\u0000b",${oddities}}]}`;
  const { handle } = await add(`{"spec":"chara_card_v3","data":{"name":"W\\u0000ren",${oddities},${book}}}`);

  const exported = String(await download(handle)).replace(/\s/g, "");

  expect(exported.split(oddities)).toHaveLength(4);
  expect(exported).toContain('"W\\u0000ren"');
});

test.for(cardFormats)(
  "an agent made here travels as %s with its lore, and comes back apart",
  async (format) => {
    const [maker, taker] = [first, await openLibrary(instance)];
    const soul = {
      name: "Osk",
      tagline: "Keeps the ferry",
      manner: "Gruff.",
      values: "Thrift.",
      voice: "Few words.",
      translations: { "zh-CN": { name: "奥斯克" } },
    };
    const { id: agentId, handle } = await maker.api.agents.create({ id: randomUUID(), soul });
    for (const name of ["Ferry", "Tides"]) {
      const { id: bookId } = await maker.api.lore.create({ name });
      await maker.api.lore.addEntry({ bookId, entry: { keys: [name], content: `Of ${name}.` } });
      await maker.api.lore.setLink({ bookId, agentId, linked: true });
    }

    const file = await maker.download(handle, format);

    expect((await cardIn(file, format)).data).toMatchObject({
      personality: "Gruff.\n\nValues: Thrift.\n\nVoice: Few words.",
      character_book: {
        entries: [
          { id: 0, keys: ["Ferry"], enabled: true },
          { id: 1, keys: ["Tides"] },
        ],
      },
    });
    expect(await taker.soulOf(file)).toEqual((await maker.read(handle)).soul);
    expect(await taker.api.lore.list()).toMatchObject([{ entryCount: 2, fields: { latePlacement: true } }]);
  },
);

test("a voice that another app has reworded wins over our copy of it", async () => {
  const { soulOf } = first;
  const extensions = { wayfolk: { values: "Thrift.", voice: "Few words." } };
  const personality = "Gruff.\n\nValues: Thrift.\n\nVoice: Few words. Or none.";
  expect(await soulOf(v3Card({ name: "Osk", personality, extensions }))).toMatchObject({
    manner: "Gruff.\n\nVoice: Few words. Or none.",
    values: "Thrift.",
    voice: "",
  });
});

test("a deleted book leaves the card", async () => {
  const { add, api, exported } = await openLibrary(instance);
  const character_book = { entries: [{ content: "A secret." }] };
  const { handle } = await add({ ...v2Card({ name: "Wren", character_book }), character_book });
  await api.lore.delete({ bookId: (await api.lore.list())[0].id });
  expect(JSON.stringify(await exported(handle))).not.toContain("secret");
});

test("a shared agent's export, or its copy's, holds only what applies to everyone", async () => {
  const [owner, member, third] = [await openLibrary(instance), first, second];
  const entries = [
    { keys: ["oven"], content: "Open lore.", note: "private" },
    { content: "private", enabled: false },
  ];
  const { handle } = await owner.add({
    ...v2Card({ name: "Wren", character_book: { entries } }),
    chat: "private",
  });
  const agentId = (await owner.read(handle)).view.id;
  await owner.api.agents.share({ agentId, shared: true });
  await owner.add(worldInfo([{ content: "private" }]));
  await third.add(worldInfo([{ content: "private" }]), "Mine.json", handle);
  const copy = await member.api.agents.duplicate({ agentId, id: randomUUID() });

  for (const item of [handle, copy.handle]) {
    const card = await member.exported(item);
    expect(card.data.character_book.entries).toMatchObject([{ content: "Open lore." }]);
    expect(JSON.stringify(card)).not.toContain("private");
  }
  expect((await owner.exported(handle)).data.character_book.entries).toMatchObject(entries);
});

test("a starter agent is exported with its picture", async () => {
  const { download } = first;
  const png = await download("mira", "png");
  expect((await cardIn(png, "png")).data).toMatchObject({
    name: expect.stringContaining("Mira"),
    personality: expect.stringContaining("Voice: "),
  });
  expect(await colourOf(png)).toBeDefined();
});
