import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import * as z from "zod";
import { ask, complete, type Params } from "../local-model/support/complete.ts";
import { longStory, openBuiltIn } from "./support/built-in.ts";
import { startLlamaServer } from "./support/llama-server.ts";

async function openEndpoint(contextTokens = 2048) {
  const { models, model } = await openBuiltIn();
  return models.endpoint(model, contextTokens);
}

const capital: Params = { ...ask("What is the capital of France? Answer in one sentence."), temperature: 0 };

test("it streams real text and ends by itself", async () => {
  const reply = await complete(await openEndpoint(), { ...capital, max_tokens: 200 });
  expect(reply.text).toContain("Paris");
  expect(reply.text).not.toContain("<|");
  expect(reply.pieces.length).toBeGreaterThan(3);
  expect(reply).toMatchObject({ finishReason: "stop", cachedTokens: 0 });
});

test("it lays out a conversation in as many tokens as llama-server does", async () => {
  const messages: Params["messages"] = [
    { role: "system", content: "You keep a flower shop." },
    { role: "user", content: "你好！" },
    { role: "assistant", content: "Good morning." },
    ...capital.messages,
  ];
  const builtIn = await complete(await openEndpoint(), { messages, max_tokens: 1 });
  const reference = await complete(
    { baseUrl: await startLlamaServer(512), apiKey: "none" },
    { messages, max_tokens: 1 },
  );
  expect(builtIn.promptTokens).toBeGreaterThan(0);
  expect(builtIn.promptTokens).toBe(reference.promptTokens);
});

test("Chinese characters that span tokens arrive whole", async () => {
  const schema = { enum: ["薰衣草和郁金香🌷"] };
  const response_format = { type: "json_schema", json_schema: { name: "flowers", schema } } as const;
  const reply = await complete(await openEndpoint(), { ...ask("你卖什么花？"), response_format });
  expect(JSON.parse(reply.text)).toBe("薰衣草和郁金香🌷");
});

test("it honours max_tokens, stop and seed", async () => {
  const endpoint = await openEndpoint();
  expect(await complete(endpoint, { ...longStory, max_tokens: 12 })).toMatchObject({
    finishReason: "length",
    completionTokens: 12,
  });

  const stopped = await complete(endpoint, { ...capital, stop: ["Paris"], max_tokens: 40 });
  expect(stopped.text.trim()).toBe("The capital of France is");
  expect(stopped.finishReason).toBe("stop");

  const sample = async (seed?: number) =>
    (await complete(endpoint, { ...longStory, temperature: 1.2, max_tokens: 20, seed })).text;
  await sample();
  expect(await sample(7)).toBe(await sample(7));
  expect(await sample()).not.toBe(await sample());
});

test("the chat's prompt cache lasts across turns and across a background call", async () => {
  const endpoint = await openEndpoint();
  const messages: Params["messages"] = [
    { role: "system", content: "You are Mira, who keeps a flower shop by the harbour. ".repeat(15) },
  ];
  async function say(content: string) {
    messages.push({ role: "user", content });
    const reply = await complete(endpoint, { messages, temperature: 0, max_tokens: 16 });
    messages.push({ role: "assistant", content: reply.text });
    return reply;
  }

  const first = await say("Good morning!");
  const second = await say("What do you sell?");
  expect(first.cachedTokens).toBe(0);
  expect(second.cachedTokens).toBeGreaterThanOrEqual(first.promptTokens);

  await complete(endpoint, { ...capital, max_tokens: 8 }, { lane: "background" });
  const third = await say("And tulips?");
  expect(third.cachedTokens).toBeGreaterThanOrEqual(second.promptTokens);

  // The same call in the chat lane does evict it.
  await complete(endpoint, { ...capital, max_tokens: 8 });
  expect((await say("And roses?")).cachedTokens).toBeLessThan(10);
});

test("chat overtakes a background call, whose reply is still whole", async () => {
  const endpoint = await openEndpoint();
  await complete(endpoint, { ...capital, max_tokens: 1 });
  const finished: string[] = [];
  const background = complete(endpoint, { ...longStory, max_tokens: 150 }, { lane: "background" });
  void background.then(() => finished.push("background"));
  await sleep(100);
  expect((await complete(endpoint, { ...capital, max_tokens: 12 })).text).toContain("Paris");
  finished.push("chat");
  expect(await background).toMatchObject({ finishReason: "length", completionTokens: 150 });
  expect(finished).toEqual(["chat", "background"]);
});

test("it obeys a JSON schema", async () => {
  const shape = z.strictObject({
    emotion: z.enum(["joy", "calm", "concerned"]),
    flower: z.union([z.literal("tulip"), z.strictObject({ petals: z.boolean() })]),
    note: z.string().max(20).nullable(),
  });
  const response_format = {
    type: "json_schema",
    json_schema: { name: "status", schema: z.toJSONSchema(shape) },
  } as const;
  const reply = await complete(await openEndpoint(), { ...longStory, max_tokens: 200, response_format });
  expect(shape.safeParse(JSON.parse(reply.text)).error).toBeUndefined();
  expect(reply.finishReason).toBe("stop");
});

test("a prompt that does not fit is refused, and a reply ends where the context does", async () => {
  const endpoint = await openEndpoint(256);
  await expect(complete(endpoint, ask("tulip ".repeat(300)))).rejects.toMatchObject({
    status: 400,
    code: "context_length_exceeded",
  });
  const reply = await complete(endpoint, { ...longStory, max_tokens: 1000 });
  expect(reply.finishReason).toBe("length");
  expect(reply.promptTokens + reply.completionTokens).toBeLessThanOrEqual(256);
});

// What the cache holds afterwards shows how far the model got, with no need for a stopwatch.
test("closing a request stops its generation", async () => {
  const endpoint = await openEndpoint();
  const whole = await complete(endpoint, { ...longStory, max_tokens: 100 }, { lane: "background" });
  const stopping = new AbortController();
  const options = { signal: stopping.signal, onText: () => stopping.abort() };
  await complete(endpoint, { ...longStory, max_tokens: 100 }, options).catch(() => {});

  const messages: Params["messages"] = [
    ...longStory.messages,
    { role: "assistant", content: whole.text },
    ...capital.messages,
  ];
  const { cachedTokens } = await complete(endpoint, { messages, max_tokens: 1 });
  expect(cachedTokens).toBeGreaterThanOrEqual(whole.promptTokens);
  expect(cachedTokens).toBeLessThan(whole.promptTokens + 30);
});

test("closing a request stops the reading of its prompt", async () => {
  const endpoint = await openEndpoint(4096);
  await complete(endpoint, { ...capital, max_tokens: 1 }, { lane: "background" });
  const lines = Array.from({ length: 300 }, (_, day) => `On day ${day} the tide came in.`);
  await expect(
    complete(endpoint, ask(lines.join(" ")), { signal: AbortSignal.timeout(300) }),
  ).rejects.toThrow();

  const half = await complete(endpoint, { ...ask(lines.slice(0, 100).join(" ")), max_tokens: 1 });
  expect(half.cachedTokens).toBeGreaterThan(0);
  expect(half.cachedTokens).toBeLessThan(half.promptTokens / 2);
});
