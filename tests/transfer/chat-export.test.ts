import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { openChat, startInstance } from "../support/instance.ts";
import { header, jsonl, newMember, parseJsonl, said } from "./chat-files.ts";

const instance = await startInstance();
const { api, door } = await newMember(instance, "Europe/Berlin");
const other = await newMember(instance);
afterAll(instance.close);

const text = fc.string({ unit: "grapheme", maxLength: 12 });
const date = fc
  .date({ min: new Date(0), max: new Date("2100-01-01"), noInvalidDate: true })
  .map((time) => time.toISOString());
const unknownFields = fc.dictionary(
  fc.stringMatching(/^x[a-zA-Z_]{0,4}$/),
  fc.jsonValue({ maxDepth: 1, stringUnit: "binary" }),
  { maxKeys: 2 },
);
const withUnknown = <Known extends object>(known: fc.Arbitrary<Known>) =>
  fc.tuple(known, unknownFields).map(([fields, others]) => ({ ...fields, ...others }));
const extra = withUnknown(fc.record({ reasoning: text }, { requiredKeys: [] }));
const swipe = fc.record({ text, info: withUnknown(fc.record({ send_date: date, extra })) });
const row = fc
  .tuple(
    withUnknown(
      fc.record({
        name: fc.constantFrom("Mira", "You", "Bo", "小雪", ""),
        is_user: fc.boolean(),
        is_system: fc.boolean(),
      }),
    ),
    fc.array(swipe, { minLength: 1, maxLength: 3 }),
    fc.nat(),
    fc.boolean(),
  )
  .map(([line, swipes, pick, bare]) => {
    const swipe_id = pick % swipes.length;
    const { text: mes, info } = swipes[swipe_id] ?? expect.unreachable();
    const all = {
      swipe_id,
      swipes: swipes.map((one) => one.text),
      swipe_info: swipes.map((one) => one.info),
    };
    return { ...line, mes, send_date: info.send_date, extra: info.extra, ...(bare ? {} : all) };
  });

test("any chat comes out as it went in, unknown fields and all", async () => {
  const anyHeader = withUnknown(
    fc.record({
      user_name: fc.constant("You"),
      character_name: fc.constant("Mira"),
      chat_metadata: unknownFields,
    }),
  );
  await fc.assert(
    fc.asyncProperty(anyHeader, fc.array(row, { minLength: 1, maxLength: 6 }), async (first, rows) => {
      const file = jsonl(first, ...rows);
      const { id } = await door.import(file, { agent: "mira" });
      const exported = await door.export(id);
      const [{ wayfolk, ...head }, ...lines] = parseJsonl(exported);
      expect([head, ...lines]).toEqual(parseJsonl(file));
      expect(await door.import(exported)).toMatchObject({ id, duplicate: true });
      await api.chat.delete({ conversationId: id });
    }),
    { seed: 7, numRuns: 30 },
  );
});

test("other branches, edits, pins and the note come back, and what was deleted does not", async () => {
  const chat = await openChat(api);
  const { conversationId } = chat;
  const reply = (words: string) => instance.model.script((call) => call.say(words).finish());
  reply("North it is.");
  const north = await chat.say("Which way?");
  reply("Two days' walk.");
  await chat.say("How far north?");
  reply("South it is.");
  const south = await chat.ended((await api.chat.retry({ id: randomUUID(), messageId: north.id })).replyId);
  const editId = randomUUID();
  await api.chat.editMessage({ id: editId, messageId: south.id, text: "South, surely." });
  await api.chat.markMessage({ messageId: editId, pinned: true });
  reply("I heard nothing.");
  const answer = await chat.say("The key is under the anvil");
  await api.chat.deleteMessages({ id: randomUUID(), messageId: answer.parentId ?? "", scope: "message" });
  reply("Cut off for now.");
  await chat.say("And later?");
  await api.chat.branchFrom({ messageId: answer.id });
  const note = { text: "Dusk.", depth: 1, role: "agent" } as const;
  await api.chat.update({
    conversationId,
    changes: { title: "Roads", note },
    seen: { title: "", note: null },
  });

  const exported = await door.export(conversationId);
  expect(exported).not.toContain("anvil");
  expect(await door.import(exported)).toMatchObject({ id: conversationId, duplicate: true });

  const { id } = await other.door.import(exported);
  expect(await other.door.export(id)).toBe(exported);
  const copy = await other.api.chat.thread({ conversationId: id });
  expect(copy.conversations).toMatchObject([
    { title: "Roads", kind: "companion", note, laterId: expect.any(String) },
  ]);
  expect(copy.messages.slice(1)).toMatchObject([
    { text: "Which way?" },
    { text: "South, surely.", edited: true, pinned: true },
    { text: "I heard nothing." },
  ]);
  await other.api.chat.selectBranch({ messageId: copy.messages[2]?.siblingIds[0] ?? "" });
  expect((await other.thread(id)).slice(2).map((message) => message.text)).toEqual([
    "North it is.",
    "How far north?",
    "Two days' walk.",
  ]);
});

test("a chat longer than a page of the export keeps its order and its swipes", async () => {
  const rows = Array.from({ length: 450 }, (_, index) =>
    said("Mira", `Line ${index}`, { swipes: [`Not ${index}`, `Line ${index}`], swipe_id: 1 }),
  );
  const { id } = await door.import(jsonl(header, ...rows));
  expect(parseJsonl(await door.export(id))).toMatchObject([header, ...rows]);
});

test("Markdown has the branch in view, with names and local times", async () => {
  const rows = [
    said("You", "*waves*"),
    said("*Bo*", "Psst", { is_system: true }),
    said("Mira", "Hello", { swipes: ["Hello", "Go away"], swipe_id: 0 }),
  ];
  const { id } = await door.import(jsonl(header, ...rows), { name: "Day #1.jsonl" });
  const time = "Mar 14, 2025, 10:30 AM";
  expect((await door.export(id, "markdown")).replaceAll("\u202f", " ")).toBe(
    `# Day \\#1\n\n## You · ${time}\n\n*waves*\n\n## \\*Bo\\* · ${time} · hidden from the model\n\nPsst\n\n## Mira · ${time}\n\nHello\n`,
  );
});
