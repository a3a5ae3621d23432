import { once } from "node:events";
import { request } from "node:http";
import { afterAll, expect, test } from "vitest";
import { limits } from "#contracts/limits.ts";
import { bearer } from "../accounts/http.ts";
import { runSql } from "../support/database.ts";
import { startInstance } from "../support/instance.ts";
import { doorFor, header, jsonl, newMember, said } from "./chat-files.ts";

const instance = await startInstance();
const { api, cookie, door } = await newMember(instance);
const script = doorFor(instance, bearer((await api.account.issueToken({ name: "Script" })).token));
afterAll(instance.close);

const card = (name: string) => JSON.stringify({ name, description: "A baker.", first_mes: "Morning." });
const book = (content: string) => JSON.stringify({ entries: { 0: { key: ["oven"], content } } });
const chat = (text: string) => jsonl(header, said("Mira", text));

test("a file's content decides what it is, whatever it is called, and each kind goes out in its own format", async () => {
  const agent = await script.import(card("Wren"), { name: "wren.jsonl" });
  const lorebook = await script.import(book("Hot."), { name: "Ovens.png" });
  const conversation = await script.import(chat("Hello"), { name: "hello.json" });

  expect([agent.kind, lorebook.kind, conversation.kind]).toEqual(["agent", "lorebook", "conversation"]);
  expect(JSON.parse(await script.export(agent.handle))).toMatchObject({
    spec: "chara_card_v3",
    data: { name: "Wren" },
  });
  expect(JSON.parse(await script.export(lorebook.id)).entries[0].content).toBe("Hot.");
  expect(await script.export(conversation.id)).toContain('"mes":"Hello"');
  expect((await script.get(agent.handle, "png")).headers.get("content-type")).toBe("image/png");
  for (const [item, format] of [
    [agent.handle, "jsonl"],
    [lorebook.id, "png"],
    [conversation.id, "charx"],
    [agent.handle, "exe"],
  ]) {
    expect((await script.get(item, format)).status).toBe(400);
  }
});

test("nobody imports or exports without signing in, from another site, or what is someone else's", async () => {
  const items = [
    await door.import(card("Pipit")),
    await door.import(book("Mine.")),
    await door.import(chat("Mine")),
  ];
  const admin = doorFor(instance, { cookie: (await instance.signUp("Admin", "admin")).cookie });
  for (const { handle, id } of items) expect((await admin.get(handle ?? id)).status).toBe(404);
  for (const headers of [{}, { cookie, origin: "http://elsewhere.test" }] as Record<string, string>[]) {
    expect((await doorFor(instance, headers).post(chat("Theirs"))).status).toBe(401);
    expect((await doorFor(instance, headers).get("mira")).status).toBe(401);
  }
});

test("a token cannot change what other members' prompts hold", async () => {
  const { handle } = await door.import(card("Shared"));
  await runSql(instance.config.databaseUrl, "UPDATE agent_snapshots SET shared = true WHERE handle = $1", [
    handle,
  ]);
  expect(await script.import(book("For all."), { agent: handle })).toMatchObject({ code: "FORBIDDEN" });
  expect(await script.import(chat("Private"), { agent: handle })).toMatchObject({ kind: "conversation" });
  expect(await door.import(book("For all."), { agent: handle })).toMatchObject({ kind: "lorebook" });
});

test.for([
  ["{", limits.chatFileBytes + 1],
  ["PK", limits.cardFileBytes + 1],
] as const)("a file past its limit is refused at its first bytes (%s)", async ([start, length]) => {
  const upload = request(`${instance.url}/api/import`, {
    method: "POST",
    headers: { cookie, "content-length": length },
  });
  upload.write(start);
  const [response] = await once(upload, "response");
  upload.destroy();
  expect(response.statusCode).toBe(413);
});

test("any title makes a safe file name", async () => {
  const { id } = await door.import(chat("Named"));
  const title = '../雪 "it\'s"\r\nSet-Cookie: 100%';
  await api.chat.update({ conversationId: id, changes: { title }, seen: { title: "chat" } });
  expect((await door.get(id)).headers.get("content-disposition")).toBe(
    `attachment; filename="_.__ _it's___Set-Cookie_ 100_.jsonl"; filename*=UTF-8''_._%E9%9B%AA%20_it%27s___Set-Cookie_%20100%25.jsonl`,
  );
});
