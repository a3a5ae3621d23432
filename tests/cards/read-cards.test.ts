import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { limits } from "#contracts/limits.ts";
import {
  chunk,
  colourOf,
  picture,
  pngCard,
  pngWith,
  textChunk,
  textKinds,
  v2Card,
  v3Card,
  zipOf,
} from "../support/card-files.ts";
import { startChatInstance } from "../support/chat-instance.ts";
import { openLibrary } from "./library.ts";

const instance = await startChatInstance();
const { add, download, read, soulOf, refusalOf, account } = await openLibrary(instance);

const wren = {
  name: "Wren",
  description: "A baker.",
  scenario: "Dawn.",
  first_mes: "雪だ🦊",
  mes_example: "<START>",
};
const wrenSoul = {
  name: "Wren",
  description: "A baker.",
  scenario: "Dawn.",
  greetings: ["雪だ🦊"],
  exampleDialogue: "<START>",
};

test.for(
  Object.entries({
    Pygmalion: {
      char_name: "Wren",
      char_persona: "A baker.",
      world_scenario: "Dawn.",
      char_greeting: "雪だ🦊",
      example_dialogue: "<START>",
    },
    "Ooba YAML":
      "name: Wren\r\ncontext: |-\r\n  A baker.\r\nworld_scenario: Dawn.\r\ngreeting: 雪だ🦊\r\nexample_dialogue: <START>\r\n",
    V1: wren,
    "V2 with stale copies": { ...v2Card(wren), name: "Old", description: "Old." },
    V3: v3Card(wren),
    "newer than V3": { spec: "chara_card_v4", spec_version: "4.0", data: wren },
  }),
)("a card is read, whatever its file is called: %s", async ([, card]) => {
  expect(await soulOf(card, "card.png")).toMatchObject(wrenSoul);
});

test("each field of a card finds its place in the Soul", async () => {
  const card = v3Card({
    name: "Wren",
    nickname: "Birdie",
    personality: "Dry.",
    first_mes: "Hello, {{user}}.",
    alternate_greetings: ["", "Again?"],
    system_prompt: "{{original}} Be brief.",
    post_history_instructions: "Stay in the scene.",
    creator: "ilo",
    creator_notes: "For slow mornings.",
    tags: ["bread"],
    extensions: { depth_prompt: { prompt: "It rains.", depth: "2", role: "assistant" } },
  });
  expect(await soulOf(card)).toMatchObject({
    nickname: "Birdie",
    manner: "Dry.",
    greetings: ["Hello, {{user}}.", "Again?"],
    instructions: "{{original}} Be brief.",
    finalInstructions: "Stay in the scene.",
    creator: "ilo",
    creatorNotes: "For slow mornings.",
    tags: ["bread"],
    note: { text: "It rains.", depth: 2, role: "agent" },
  });
});

test("missing fields, nulls and a text for a list are tolerated", async () => {
  const card = v2Card({
    name: null,
    description: null,
    tags: "bread, dawn",
    alternate_greetings: "Hi, you",
    character_book: null,
    extensions: null,
  });
  expect(await soulOf(card, "Nameless.json")).toMatchObject({
    name: "Nameless",
    description: "",
    tags: ["bread", "dawn"],
    greetings: ["Hi, you"],
  });
});

test("an older card with no name takes its file's", async () => {
  expect(await soulOf("name:\ngreeting: Morning.", "Osk.yaml")).toMatchObject({
    name: "Osk",
    greetings: ["Morning."],
  });
});

test.for(textKinds)("a card is found in a %s chunk, in any case, and ccv3 wins", async (kind) => {
  const png = pngWith([
    textChunk("Chara", v2Card({ name: "Old" }), kind),
    textChunk("CCV3", v2Card({ name: kind }), kind),
  ]);
  expect((await soulOf(png)).name).toBe(kind);
});

test("the main icon becomes the portrait, from wherever it is kept", async () => {
  const blue = await picture("blue", "webp");
  const card = (uri: string) =>
    v3Card({
      name: "Wren",
      assets: [
        { type: "icon", name: "alt", uri: "none" },
        { type: "icon", name: "main", uri },
      ],
    });
  const behindJpeg = async (colour: string, zip) => Buffer.concat([await picture(colour, "jpeg"), await zip]);
  for (const file of [
    zipOf({ "card.json": card("embeded://a/b.webp"), "a/b.webp": blue }),
    zipOf({ "Card.JSON": card("embedded://a/b.webp"), "a/b.webp": blue }),
    behindJpeg("red", zipOf({ "card.json": card("__asset:0"), 0: blue })),
    behindJpeg("blue", zipOf({ "card.json": card("ccdefault:") })),
    card(`data:image/webp;base64,${blue.toString("base64")}`),
  ]) {
    expect(await colourOf(await download((await add(file)).handle, "png"))).toBe("blue");
  }
});

test("a web address in a card is kept, and not fetched", async () => {
  const assets = [{ type: "icon", name: "main", uri: `${instance.model.url}/chat/completions`, ext: "png" }];
  const { handle } = await add(v3Card({ name: "Wren", assets }));
  expect((await read(handle)).view.portrait).toContain("/drawn/");
  expect(JSON.parse(String(await download(handle))).data.assets).toEqual(assets);
});

test("a picture that cannot be shown costs only the portrait", async () => {
  const card = v3Card({ name: "Wren", assets: [{ type: "icon", name: "main", uri: "embeded://a.svg" }] });
  expect(await add(zipOf({ "card.json": card, "a.svg": "<svg/>" }))).toMatchObject({
    name: "Wren",
    warnings: [{ code: "PORTRAIT_SKIPPED" }],
  });
});

/** Changes the unpacked size that a zip gives for its last file. */
async function claiming(size: number, files) {
  const zip = await zipOf(files);
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x03\x04") + 22);
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

const changed = async (file: Promise<Buffer>, from: string, to: string) =>
  Buffer.from((await file).toString("latin1").replaceAll(from, to), "latin1");
const withCard = (files: object) => ({ "card.json": wren, ...files });

test.for<[string, () => unknown, RegExp]>([
  ["a plain picture", () => picture(), /holds no character/],
  ["a plain JPEG", () => picture("red", "jpeg"), /holds no character/],
  ["an encrypted card", () => pngWith([chunk("tEXt", "chara\0rcc||rccv1||abc")]), /encrypted/],
  ["a PNG cut short", async () => (await pngCard(wren)).subarray(0, -40), /cut short/],
  ["a damaged PNG", () => changed(pngCard(wren), "chara\0ey", "chara\0ez"), /checksum/],
  ["a chunk that claims 4 GB", () => pngWith([Buffer.from("\xff\xff\xff\xf0tEXt", "latin1")]), /cut short/],
  [
    "a chunk that unpacks too far",
    () =>
      pngWith([
        chunk("zTXt", "chara\0\0", deflateSync(Buffer.alloc(limits.unpackedBytes + 1), { level: 1 })),
      ]),
    /more than 300 MB/,
  ],
  [
    "an asset chunk that leaves its folder",
    () => pngWith([textChunk("chara", wren), textChunk("chara-ext-asset_:../x", "")]),
    /"..\/x" leaves its folder/,
  ],
  [
    "too many chunks",
    () => pngWith(Array(limits.cardFiles + 1).fill(textChunk("a", ""))),
    /more than 10000 files/,
  ],
  [
    "a zip that unpacks too far",
    () => claiming(limits.unpackedBytes, withCard({ big: "" })),
    /more than 300 MB/,
  ],
  [
    "a zip that lies about a size",
    () => claiming(10, withCard({ big: Buffer.alloc(1e6) })),
    /does not unpack to the size/,
  ],
  [
    "a path that goes up",
    () => changed(zipOf(withCard({ "a/--/--/x": "" })), "--/--", "../.."),
    /leaves its folder/,
  ],
  ["a Windows path", () => changed(zipOf(withCard({ "C--x": "" })), "C--x", "C:\\x"), /leaves its folder/],
  ["a locked zip", () => zipOf(withCard({}), { password: "secret" }), /password/],
  ["a zip cut short", async () => (await zipOf(withCard({}))).subarray(0, -30), /zip is damaged/],
  ["a zip with no card", () => zipOf({ "joy.png": "" }), /no card.json/],
  ["an empty file", () => "", /empty/],
  ["broken JSON", () => '{"name": "Wren",\n"description": }', /not valid JSON/],
  ["another encoding", () => Buffer.from('{"name":"Zoë"}', "latin1"), /UTF-8/],
  ["a theme", () => ({ name: "Dusk", blur_strength: 10 }), /neither a character/],
  ["YAML that holds itself", () => "name: Wren\nloop: &a [*a]", /not valid JSON or YAML/],
  [
    "endless nesting",
    () => `{"spec":"chara_card_v2","x":${"[".repeat(1e5)}${"]".repeat(1e5)}}`,
    /nested too deeply/,
  ],
  [
    "millions of values",
    () => `{"name":"Wren","tags":[${"{},".repeat(limits.documentValues / 2)}0]}`,
    /more than 10000000 values/,
  ],
  [
    "a Soul past its limit",
    () => ({ name: "Wren", description: "a".repeat(limits.soulBytes) }),
    /A Soul may hold/,
  ],
  [
    "too many entries",
    () => v2Card({ ...wren, character_book: { entries: Array(limits.loreEntries + 1).fill({}) } }),
    /more than 50000 entries/,
  ],
  ["an entry that is none", () => ({ entries: { 7: "text" } }), /entry 7/],
])("%s is refused by name, and leaves nothing", async ([, build, cause]) => {
  const cards = () => instance.sql('SELECT count(*) FROM agent_cards WHERE "ownerId" = $1', [account.id]);
  const before = await cards();
  expect((await refusalOf(build()))?.message).toMatch(cause);
  expect(await cards()).toEqual(before);
});
