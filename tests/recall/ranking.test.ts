import { afterAll, expect, test } from "vitest";
import { startInstance } from "../support/instance.ts";
import { openRememberer, smallTalk } from "./support/rememberer.ts";

const instance = await startInstance();
afterAll(instance.close);

async function openMind() {
  const mind = await openRememberer(instance);
  await mind.talk(smallTalk);
  return mind;
}

test.each([
  ["We painted the shed green.", "Any paintings of sheds?"],
  ["I bought it for the children.", "What did you buy?"],
  ["我表姐在青岛当兽医。", "表姐是做什么的？"],
  ["新买的iPhone13拍照不错。", "ｉＰｈｏｎｅ怎么样"],
  ["Locker 4471 is mine.", "4471"],
  ["Моя сестра живёт в Казани.", "Где живёт сестра?"],
])("%s is found by its words", async (told, asked) => {
  const mind = await openMind();
  await mind.talk([told]);
  expect(await mind.best(asked)).toBe(told);
});

test.each(["Volcanoes erupt.", "What was that?", "", "🙂", "火山爆发"])(
  "%j brings nothing to mind",
  async (asked) => {
    expect(await (await openMind()).recall(asked)).toEqual([]);
  },
);

test("an answer is found by the words of the question before it", async () => {
  const mind = await openMind();
  await mind.talk(["Which instrument do you play?", "The cello, since I was nine."]);
  expect(await mind.recall("favourite instrument", { limit: 2 })).toContain("The cello, since I was nine.");
});

test("a question about one speaker prefers their words, but calling them by name does not", async () => {
  const mind = await openMind();
  await mind.talk(["My favourite colour is green.", "My favourite colour, by far, would be a deep red."]);
  expect(await mind.best("What is Mira's favourite colour?")).toContain("red");
  expect(await mind.best("What is Ilo's favourite colour?")).toContain("green");
  expect(await mind.best("Mira, what is my favourite colour?")).toContain("green");
});

test.each([
  ["What did we cook on 3 March 2026?", "UTC", "risotto"],
  ["What did we cook in June?", "UTC", "curry"],
  ["What did we cook in 2025?", "UTC", "goulash"],
  ["What did we cook last month?", "UTC", "noodles"],
  ["What did we cook yesterday?", "UTC", "pancakes"],
  ["2026年6月我们cook了什么？", "UTC", "curry"],
  ["What happened on 20 December?", "UTC", "noodles"],
  ["What did we cook on 1 July 2026?", "Asia/Shanghai", "curry"],
])("%s, asked in %s, finds the %s", async (asked, timeZone, dish) => {
  const mind = await openMind();
  const meals = {
    goulash: "2025-08-01T12:00Z",
    risotto: "2026-03-03T12:00Z",
    curry: "2026-06-30T20:00Z",
    noodles: "2026-12-20T12:00Z",
    pancakes: "2027-01-04T12:00Z",
  };
  for (const [name, at] of Object.entries(meals)) await mind.talk([`We cooked ${name}.`], { at });
  expect(await mind.best(asked, { timeZone })).toContain(dish);
});

test("a record is found by the day that it speaks of", async () => {
  const mind = await openMind();
  await mind.talk(["My exam is in three weeks."], { at: "2026-05-01T12:00Z" });
  expect(await mind.recall("What was on 22 May 2026?")).toEqual(["My exam is in three weeks."]);
});

test("the best record leads to another about the same person", async () => {
  const mind = await openMind();
  const told = [
    "My aunt lives in York.",
    "My uncle is a lawyer.",
    "My cousin lives in Bath.",
    "My uncle lives in Leeds.",
  ];
  await mind.talk(told, { gapMs: 86_400_000, at: "2026-12-01T12:00Z" });
  expect((await mind.recall("Where does the lawyer live?", { limit: 2 })).sort()).toEqual([told[1], told[3]]);
});

test("a short question is understood by what was said before it", async () => {
  const mind = await openMind();
  await mind.talk(["The regatta was in Falmouth."]);
  expect(await mind.best("And where was that?", { context: "You won a regatta once." })).toContain(
    "Falmouth",
  );
});

test("a fact comes before the talk that it was drawn from", async () => {
  const mind = await openMind();
  await mind.talk([
    "Oh, I am allergic to peanuts, by the way.",
    "Allergic to peanuts? I will remember.",
    "Peanuts are everywhere.",
  ]);
  await mind.remember("Ilo is allergic to peanuts.");
  expect(await mind.best("Shall we put peanuts in the salad?")).toBe("Ilo is allergic to peanuts.");
});

test("what the prompt holds is left out, and its rare words crowd out nothing", async () => {
  const mind = await openMind();
  await mind.talk(["The heron came back."]);
  await mind.talk(["A heron stood in the reeds."]);
  const asked = `heron ${Array.from({ length: 200 }, (_, index) => 5000 + index).join(" ")}`;
  const conversationId = await mind.talk([asked]);
  const found = await mind.recall(asked, { exceptFrom: { conversationId, depth: 0 } });
  expect(found.sort()).toEqual(["A heron stood in the reeds.", "The heron came back."]);
});

test.each([
  ["rain falls ", "a zeppelin"],
  ["雨一直下", "飞艇"],
])("a word deep in the longest message is found by another such message", async (filler, word) => {
  const mind = await openMind();
  const around = (text: string) =>
    `${text.repeat(49_000 / text.length)} ${word} ${text.repeat(49_000 / text.length)}`;
  await mind.talk([around(filler)]);
  expect(await mind.best(around("snow "))).toContain(word);
});
