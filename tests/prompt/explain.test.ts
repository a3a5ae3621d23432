import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { startChatInstance } from "../support/chat-instance.ts";
import { meetWren } from "./cast.ts";

const instance = await startChatInstance();
const { api, model } = instance;

const textsOf = (pieces: { text: string | null }[]) => pieces.map(({ text }) => text).join("\n\n");
const lastSent = () =>
  model.calls
    .at(-1)
    .body.messages.map(({ content }) => content)
    .join("\n\n");

test("it shows the exact prompt by layer, the lore that fired and the cost, whatever is edited later", async () => {
  const chat = await meetWren(instance, { description: "Rolls a {{roll:1d1000}}." }, [
    { title: "Harbour", keys: ["harbour"], content: "Boats and a lighthouse." },
    { title: "Light", keys: ["lighthouse"], content: "It is unlit." },
  ]);
  await chat.useRoute({ name: "Priced", prices: { input: 2, output: 10 } });
  await chat.change({ note: { text: "Rain.", depth: 1, role: "system" } });
  const reply = await chat.say("The harbour?");
  const sent = lastSent();
  await chat.change({ note: null });
  await api.agents.revise({ agentId: chat.agent.id, baseVersion: 1, soul: { name: "Other" } });

  const why = await api.chat.explain({ messageId: reply.id });

  expect(textsOf(why.pieces)).toBe(sent);
  expect(new Set(why.pieces.map(({ layer }) => layer))).toEqual(
    new Set(["instructions", "sidecar", "soul", "stage", "history", "note", "lore"]),
  );
  expect(why).toMatchObject({ exact: true, routeName: "Priced", costUsd: (11 * 2 + 7 * 10) / 1e6 });
  expect(Object.fromEntries(why.lore.map(({ title, cause }) => [title, cause]))).toEqual({
    Harbour: { type: "key", key: "harbour", foundIn: null },
    Light: { type: "key", key: "lighthouse", foundIn: "Harbour" },
  });
});

test("a continued reply is explained by the prompt that continued it", async () => {
  const chat = await meetWren(instance);
  const { id: messageId } = await chat.say("Hi");
  model.script((call) => call.say("And more.").finish());
  await api.chat.continue({ id: randomUUID(), messageId });
  await chat.ended(messageId);

  const why = await api.chat.explain({ messageId });

  expect([why.exact, textsOf(why.pieces), why.costUsd]).toEqual([true, lastSent(), null]);
});

test("a deleted message shows as removed, and no record holds a copy of it", async () => {
  const chat = await meetWren(instance);
  const first = await chat.say("The key is under the anvil");
  const second = await chat.say("Forget that");
  await api.chat.deleteMessages({ id: randomUUID(), messageId: first.parentId, scope: "message" });

  const why = await api.chat.explain({ messageId: second.id });

  expect([why.exact, why.pieces.filter(({ text }) => text === null).length]).toEqual([false, 1]);
  const stored = await instance.sql(
    "SELECT r::text FROM prompt_records r UNION ALL SELECT text FROM prompt_texts",
  );
  expect(JSON.stringify([why, stored])).not.toContain("anvil");
});

test("a greeting has no prompt", async () => {
  const [greeting] = await (await meetWren(instance)).messages();
  expect(await api.chat.explain({ messageId: greeting.id })).toBeNull();
});
