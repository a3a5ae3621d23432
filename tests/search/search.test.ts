import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import type { SearchRequest, Snippet } from "#contracts/search.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { header, jsonl, newMember, said } from "../transfer/chat-files.ts";

const instance = await startInstance();
const { api, door, thread } = await newMember(instance);
afterAll(instance.close);

async function chatOf(texts: string[], name = "chat.jsonl"): Promise<string> {
  return (await door.import(jsonl(header, ...texts.map((text) => said("Mira", text))), { name })).id;
}

const marked = ({ text, matches }: Snippet) =>
  matches.reduceRight(
    (all, [start, end]) => `${all.slice(0, start)}[${all.slice(start, end)}]${all.slice(end)}`,
    text,
  );

async function find(query: string, conversationId?: string) {
  return (await api.search.conversations({ query, conversationId })).messages.map(({ snippet }) =>
    marked(snippet),
  );
}

await chatOf([
  "*She lights the Lantern.* It's late.",
  "Plantain bread, from the CAFÉ Zoë.",
  "我们去灯塔看日落吧。",
  "灯塔，塔看，看日。",
  "あの灯台へ行こう、ｶﾞﾗｽの部屋へ",
  "Ёжик и Кот спят",
  "🦊 去Porto的船 <b>$5</b> <sigh>",
  "등대로 가자",
]);

test.for([
  ["lantern", ["She lights the [Lantern]. It's late."]],
  ["LATE lant", ["She lights the [Lant]ern. It's [late]."]],
  ["lant late", []],
  ["lant ", []],
  ["cafe zoe", ["Plantain bread, from the [CAFÉ] [Zoë]."]],
  ["灯塔看日", ["我们去[灯塔看日]落吧。"]],
  ["日落 我", ["[我]们去灯塔看[日落]吧。"]],
  ["塔灯", []],
  ["灯台へ", ["あの[灯台へ]行こう、ｶﾞﾗｽの部屋へ"]],
  ["ガラス", ["あの灯台へ行こう、[ｶﾞﾗｽ]の部屋へ"]],
  ["カラス", []],
  ["ежик кот", ["[Ёжик] и [Кот] спят"]],
  ["porto的船", ["🦊 去[Porto][的船] $5 <sigh>"]],
  ["등대", ["[등대]로 가자"]],
  ["'\\ & | ! :* ()", []],
] as const)("%s is found as a word, a prefix or a phrase", async ([query, expected]) => {
  expect(await find(query)).toEqual(expected);
});

test("the longest message is saved and found by its last word, whatever it is made of", async () => {
  const filler = (unit: (index: number) => string) =>
    Array.from({ length: 99_000 }, (_, index) => unit(index))
      .join("")
      .slice(0, 99_000);
  const han = (index: number) =>
    String.fromCodePoint(0x4e00 + (((index * index) % 20_011) + Math.floor(index / 20_011)));
  const id = await chatOf(
    [filler(han), filler((index) => `${index.toString(36)} `), filler((index) => index.toString(36))].map(
      (text) => `${text} omega`,
    ),
  );
  const found = await find("omega", id);
  expect(found).toHaveLength(3);
  for (const snippet of found) expect(snippet).toMatch(/^….{0,40}\[omega\]$/);
});

test("results come newest first, a page at a time, from all chats or from one", async () => {
  const lines = Array.from({ length: 45 }, (_, index) => `Ferry ${index}`);
  const id = await chatOf(lines, "Ferry days.jsonl");
  await chatOf(["Ferry elsewhere"]);
  const seen: string[] = [];
  let cursor: SearchRequest["cursor"];
  do {
    const page = await api.search.conversations({ query: "ferry", conversationId: id, cursor });
    seen.push(...page.messages.map(({ snippet }) => snippet.text));
    cursor = page.nextCursor;
  } while (cursor);

  expect(seen).toEqual(lines.toReversed());
  const everywhere = await api.search.conversations({ query: "ferry" });
  expect(everywhere.messages[0]?.snippet.text).toBe("Ferry elsewhere");
  expect(everywhere.conversations.map(({ title }) => marked(title))).toEqual(["[Ferry] days"]);
});

test("an archived chat is searched, and what is deleted, a trial or someone else's is not", async () => {
  const conversationId = await chatOf(["Anvil one", "Anvil two"], "Anvil.jsonl");
  await api.chat.update({ conversationId, changes: { archived: true }, seen: { archived: false } });
  const messageId = (await thread(conversationId))[0]?.id ?? "";
  await api.chat.deleteMessages({ id: randomUUID(), messageId, scope: "message" });
  const trialId = randomUUID();
  await api.chat.start({ id: trialId, agentHandle: "mira", trial: true });
  await api.chat.send({ id: randomUUID(), conversationId: trialId, parentId: null, text: "Anvil trial" });
  await (await newMember(instance)).door.import(jsonl(header, said("Mira", "Anvil theirs")), {
    name: "Anvil.jsonl",
  });
  expect(await find("anvil")).toEqual(["[Anvil] two"]);

  await api.chat.delete({ conversationId });
  expect(await api.search.conversations({ query: "anvil" })).toMatchObject({
    conversations: [],
    messages: [],
  });
});

test("a reply is found once it has ended", async () => {
  const chat = await openChat(api);
  instance.model.script((call) => call.say("Marmalade, ", "of course.").finish());
  await chat.say("Breakfast?");
  expect([...(await find("breakfast")), ...(await find("marmalade"))]).toEqual([
    "[Breakfast]?",
    "[Marmalade], of course.",
  ]);
});
