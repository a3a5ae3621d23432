import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { soulSchema } from "#contracts/soul.ts";
import { runSql } from "../support/database.ts";
import { startInstance } from "../support/instance.ts";
import { header, jsonl, newMember, parseJsonl, said } from "./chat-files.ts";

const instance = await startInstance();
const { account, api, door, thread } = await newMember(instance, "Asia/Seoul");
afterAll(instance.close);

const conversationOf = async (conversationId: string) =>
  (await api.chat.thread({ conversationId })).conversations[0];
const storedRows = () =>
  runSql(
    instance.config.databaseUrl,
    `SELECT (SELECT count(*) FROM messages) m, (SELECT count(*) FROM conversation_anchors) c, (SELECT count(*) FROM personas) p`,
  );

test("a hidden row is kept and left out of the prompt, the chosen swipe is in view, and an export has them all", async () => {
  const rows = [
    said("You", "Shall we sail?"),
    said("System", "The harbour is closed.", { is_system: true, send_date: "2025-03-14T09:31:00.000Z" }),
    said("Mira", "No", {
      swipes: ["Aye", "No", "Maybe"],
      swipe_id: 1,
      send_date: "2025-03-14T09:29:00.000Z",
    }),
  ];
  const item = await door.import(jsonl(header, ...rows), { name: "folder/Harbour talk.JSONL" });

  expect(item).toMatchObject({ kind: "conversation", messages: 3, duplicate: false });
  expect(await conversationOf(item.id)).toMatchObject({
    title: "Harbour talk",
    kind: "story",
    personaId: null,
  });
  const messages = await thread(item.id);
  expect(messages).toMatchObject([
    { speaker: "user", speakerName: null, hidden: false },
    { speakerName: "System", hidden: true },
    { speaker: "agent", speakerName: null, text: "No" },
  ]);
  expect(messages[2]?.siblingIds.indexOf(messages[2].id)).toBe(1);

  const exported = await door.export(item.id);
  expect(parseJsonl(exported)).toMatchObject([header, ...rows]);
  const other = await newMember(instance);
  expect(await other.door.export((await other.door.import(exported)).id)).toBe(exported);

  const { replyId } = await api.chat.send({
    id: randomUUID(),
    conversationId: item.id,
    parentId: null,
    text: "Why?",
  });
  await Array.fromAsync(await api.chat.follow({ messageId: replyId }));
  expect(instance.model.calls.at(-1)?.prompt).toContain("Shall we sail?");
  expect(instance.model.calls.at(-1)?.prompt).not.toMatch(/harbour is closed|Aye|Maybe/);
});

test("a group chat with no header keeps its speakers, Chub's wrapping comes off, and the line's text beats a stale swipe", async () => {
  const { id } = await door.import(
    jsonl(
      said("Bo", { message: "Ahoy" }, { swipes: [{ message: "Hm" }, { message: "Ahoy" }], swipe_id: 1 }),
      said("mira", "Edited", { swipes: ["Stale", "Other"], swipe_id: 0, extra: { reasoning: "Be brief" } }),
      said("Mira", "Unfinished", { swipes: ["First"], swipe_id: 1, send_date: undefined }),
    ),
  );
  expect(await thread(id)).toMatchObject([
    { speakerName: "Bo", text: "Ahoy" },
    { speakerName: null, text: "Edited", reasoning: "Be brief" },
    { text: "Unfinished", createdAt: "2025-03-14T09:30:00.000Z" },
  ]);
  expect(parseJsonl(await door.export(id)).map(({ swipes }) => swipes)).toEqual([
    undefined,
    ["Hm", "Ahoy"],
    ["Edited", "Other"],
    ["First", "Unfinished"],
  ]);
});

test("every spelling of a date is read, and one with no zone is in the user's", async () => {
  const spellings: [unknown, string][] = [
    [1700000000000, "2023-11-14T22:13:20.000Z"],
    ["1700000000000", "2023-11-14T22:13:20.000Z"],
    [1700000000, "2023-11-14T22:13:20.000Z"],
    ["June 19, 2023 2:20pm", "2023-06-19T05:20:00.000Z"],
    ["JUN 19, 2023 12:05\u202fAM", "2023-06-18T15:05:00.000Z"],
    ["2024-6-5 @14h 56m 50s 682ms", "2024-06-05T05:56:50.682Z"],
    ["2024-6-5 @14h 56m 50s 8ms", "2024-06-05T05:56:50.008Z"],
    ["2024-7-12@01h31m37s", "2024-07-11T16:31:37.000Z"],
    ["2024-07-12@01h31m37s123ms", "2024-07-11T16:31:37.123Z"],
    ["2024-07-12T01:31:37.5+02:00", "2024-07-11T23:31:37.500Z"],
    ["2024-07-12 01:31:37", "2024-07-11T16:31:37.000Z"],
    ["2024/7/12", "2024-07-11T15:00:00.000Z"],
    ["Fri, 12 Jul 2024 01:31:37 GMT", "2024-07-12T01:31:37.000Z"],
    ["Fri Jul 12 2024 01:31:37 GMT-0400 (Eastern Daylight Time)", "2024-07-12T05:31:37.000Z"],
  ];
  const { id } = await door.import(
    jsonl(header, ...spellings.map(([send_date]) => said("Mira", "Tick", { send_date }))),
  );
  expect((await thread(id)).map(({ createdAt }) => createdAt)).toEqual(spellings.map(([, time]) => time));
});

test("the author's note, the lorebook and the user's name go on with the chat", async () => {
  const book = await door.import(
    JSON.stringify({ entries: { 0: { key: ["tide"], content: "High at noon." } } }),
    { name: "Tides.json" },
  );
  const chat_metadata = { note_prompt: "It rains.", note_depth: 2, note_role: 1, world_info: "Tides" };
  const asAlex = (text: string) =>
    jsonl(
      { user_name: "unused", character_name: "unused", chat_metadata },
      said("Alex", text, { is_user: true }),
      said("Mira", "Hi"),
    );

  const [first, second] = await Promise.all([door.import(asAlex("One")), door.import(asAlex("Two"))]);

  const personas = await api.personas.list();
  expect(personas).toMatchObject([{ name: "Alex" }]);
  for (const { id } of [first, second]) {
    const note = { text: "It rains.", depth: 2, role: "user" };
    expect(await conversationOf(id)).toMatchObject({ note, lorebookId: book.id, personaId: personas[0]?.id });
  }
  expect(parseJsonl(await door.export(first.id))[0]).toMatchObject({
    user_name: "Alex",
    character_name: "Mira",
    chat_metadata,
  });
});

test("a chat that was saved again in another way is the same chat, also twice at once", async () => {
  const chat = (send_date: unknown) =>
    jsonl(header, said("Mira", "Once", { send_date }), said("You", "Only", { send_date }));
  const plain = chat("2023-06-19T05:20:00Z");
  const atOnce = await Promise.all([door.import(plain), door.import(plain)]);
  const { id } = atOnce[0];
  expect(atOnce.map(({ duplicate }) => duplicate).sort()).toEqual([false, true]);

  const variants = [
    `\uFEFF${plain}`,
    `\r\n${plain.replaceAll("\n", "\r\n\r\n")}\r\n`,
    plain.replace(/"\w+":|true|false/g, (word) =>
      word.endsWith(":") ? word.toUpperCase() : `"${word.toUpperCase()}"`,
    ),
    chat("June 19, 2023 2:20pm"),
    chat(Date.parse("2023-06-19T05:20:00Z")),
    await door.export(id),
  ];
  for (const variant of variants) {
    expect(await door.import(variant, { name: "Copy.txt" }), variant).toEqual({
      kind: "conversation",
      id,
      messages: 2,
      duplicate: true,
    });
  }
  expect(await door.import(chat("2023-07-01T05:20:00Z"))).toMatchObject({ duplicate: false });
  expect(await door.import(plain, { agent: "yuki" })).toMatchObject({ duplicate: false });
});

test("a chat that was deleted can be imported again", async () => {
  const file = jsonl(header, said("Mira", "Back again"));
  const { id } = await door.import(file);
  await api.chat.delete({ conversationId: id });
  const again = await door.import(file);
  expect(again).toMatchObject({ duplicate: false });
  expect(await thread(again.id)).toHaveLength(1);
});

test.for([
  ['{"name":"Mira","mes":"Cut sh', "is not valid JSON"],
  ["[1, 2]", "is not a JSON object"],
  [jsonl({ name: "Mira", is_user: false }), 'has a bad "mes"'],
  [jsonl(said("Mira", "a".repeat(100_001))), 'has a bad "mes": it is longer than 100000'],
  [jsonl(said("Mira", "Hi", { is_user: "perhaps" })), 'has a bad "is_user"'],
  [jsonl(said("Mira", "Hi", { send_date: "01/02/2024" })), 'has a date that cannot be read: "01/02/2024"'],
  [jsonl(said("Mira", "Hi", { send_date: "2024-02-30T10:00:00Z" })), "has a date that cannot be read"],
  [Buffer.from('{"mes":"caf\xe9"}', "latin1"), "is not UTF-8"],
] as const)("a bad line is named by its number, and leaves nothing behind (%#)", async ([line, cause]) => {
  const before = await storedRows();
  const good = `${jsonl(header, said("Robin", "Fine", { is_user: true }))}\n\n`;
  const error = await door.import(new Blob([good, line, `\n${jsonl(said("Mira", "Fine too"))}`]));
  expect(error).toMatchObject({ code: "BAD_CHAT_FILE", detail: expect.stringContaining(`Line 4 ${cause}`) });
  expect(await storedRows()).toEqual(before);
});

test("a chat finds its agent by name, and says so when there is none or several", async () => {
  const stranger = await newMember(instance);
  const add = (owner: typeof account) =>
    instance.wayfolk.runtime.agents.add(owner, {
      id: randomUUID(),
      soul: soulSchema.parse({ name: "Wren" }),
    });
  const chat = (text: string) => jsonl({ ...header, character_name: "WREN" }, said("WREN", text));
  await add(stranger.account);
  expect(await door.import(chat("One"))).toMatchObject({
    code: "CHAT_AGENT_UNKNOWN",
    detail: 'The chat is with "WREN".',
  });

  const baker = await add(account);
  const first = await door.import(chat("One"));
  expect(await conversationOf(first.id)).toMatchObject({ agentId: baker.id });

  const smuggler = await add(account);
  expect(await door.import(chat("One"))).toMatchObject({ id: first.id, duplicate: true });
  expect(await door.import(chat("Two"))).toMatchObject({
    code: "CHAT_AGENT_AMBIGUOUS",
    detail: `"WREN" could be ${baker.handle}, ${smuggler.handle}.`,
  });
  const chosen = await door.import(chat("Two"), { agent: smuggler.handle });
  expect(await conversationOf(chosen.id)).toMatchObject({ agentId: smuggler.id });
  expect(await stranger.door.import(chat("Two"), { agent: smuggler.handle })).toMatchObject({
    code: "NOT_FOUND",
  });
});

test("the user goes on chatting while a chat is being written, and cancelling leaves nothing of it", async () => {
  const { id } = await door.import(jsonl(header, said("Mira", "Still here")));
  const long = jsonl(
    header,
    ...Array.from({ length: 20_000 }, (_, index) => said("Mira", `Line ${index} `.repeat(20))),
  );
  const writers = () =>
    runSql(
      instance.config.databaseUrl,
      "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND backend_xid IS NOT NULL",
    );
  const before = await storedRows();
  const leaving = new AbortController();
  const upload = door.post(long, {}, leaving.signal).catch(() => "canceled");
  await expect.poll(writers, { timeout: 30_000, interval: 10 }).toHaveLength(1);

  await api.chat.update({ conversationId: id, changes: { title: "Meanwhile" }, seen: { title: "chat" } });
  leaving.abort();

  expect(await upload).toBe("canceled");
  await expect.poll(writers, { timeout: 30_000 }).toEqual([]);
  expect(await storedRows()).toEqual(before);
});

test("a lost time, a lost text and a 64-bit id cost a chat nothing", async () => {
  const rows = [
    said("You", "Odd values"),
    said("Mira", null, { send_date: "Invalid date", extra: { id: 0 } }),
  ];
  const { id } = await door.import(jsonl(header, ...rows).replace('"id":0', '"id":1234567890123456789'));

  const [first, second] = await thread(id);
  expect(second).toMatchObject({ text: "", createdAt: first.createdAt });
  expect(await door.export(id)).toContain('"id":1234567890123456789');
});

test("two empty chats with different characters are two chats", async () => {
  await door.import(jsonl(header));
  expect(await door.import(jsonl({ ...header, character_name: "Yuki" }))).toMatchObject({ duplicate: false });
});
