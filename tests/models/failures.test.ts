import { afterAll, beforeEach, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { startScriptedModel } from "../support/scripted-model.ts";
import { apiKey, startBrain } from "./support/brain.ts";
import { protocols, wire } from "./support/wire.ts";

const { model, clock, ask, close } = await startBrain();
afterAll(close);
beforeEach(() => void model.calls.splice(0));

const refuse =
  (status: number, error: unknown, headers = {}) =>
  (call) =>
    call.answerJson(status, { error }, headers);

async function letPass(waitMs: number) {
  await eventually(() => expect(clock.waits()).toEqual([waitMs]));
  clock.advance(waitMs);
}

test.each([
  ["openai", 401, "MODEL_KEY_REJECTED", { message: "Incorrect API key provided" }],
  ["anthropic", 401, "MODEL_KEY_REJECTED", { message: "invalid x-api-key" }],
  ["google", 400, "MODEL_KEY_REJECTED", { message: "API key not valid. Please pass a valid API key." }],
  ["openai", 429, "MODEL_QUOTA_SPENT", { message: "You exceeded your quota", code: "insufficient_quota" }],
  ["openrouter", 402, "MODEL_QUOTA_SPENT", { message: "Add more" }],
  ["anthropic", 400, "MODEL_QUOTA_SPENT", { message: "Your credit balance is too low" }],
  [
    "google",
    429,
    "MODEL_QUOTA_SPENT",
    { message: "Over", details: [{ quotaId: "RequestsPerDayPerProject" }] },
  ],
  ["openai", 400, "MODEL_CONTEXT_FULL", { message: "Too long", code: "context_length_exceeded" }],
  ["anthropic", 400, "MODEL_CONTEXT_FULL", { message: "prompt is too long: 9 tokens > 8 maximum" }],
  ["google", 400, "MODEL_CONTEXT_FULL", { message: "The input token count (9) exceeds the maximum" }],
  ["llamacpp", 400, "MODEL_CONTEXT_FULL", { message: "the request exceeds the available context size" }],
  ["ollama", 404, "MODEL_NOT_FOUND", "model 'scripted' not found"],
  ["openai", 400, "MODEL_BAD_REQUEST", { message: "Unsupported value: 'temperature'" }],
])("%s's %i is %s, in the provider's words and with no retry", async (provider, status, code, error) => {
  model.script(refuse(status, error));
  expect(await ask({ provider }).result).toMatchObject({ code, detail: error.message ?? error });
  expect(model.calls).toHaveLength(1);
});

test("an error that echoes the key is shown without it", async () => {
  model.script(refuse(401, { message: `${"x".repeat(390)} ${apiKey} is wrong` }));
  expect((await ask().result).detail).not.toContain(apiKey.slice(0, 6));
});

test.each([
  ["Retry-After in seconds", () => refuse(429, "slow", { "retry-after": "3" }), 3000],
  ["retry-after-ms first", () => refuse(429, "slow", { "retry-after": "3", "retry-after-ms": "250" }), 250],
  ["a date", () => refuse(503, "slow", { "retry-after": new Date(+clock.now() + 4000).toUTCString() }), 4000],
  ["Google's retryDelay", () => refuse(429, { message: "slow", details: [{ retryDelay: "1.5s" }] }), 1500],
  ["an overloaded server", () => refuse(529, "Overloaded"), 500],
  ["an error frame before any text", () => (call) => call.write(wire.openai.error("busy")), 500],
])("a passing refusal is tried again after the right wait: %s", async (_, script, waitMs) => {
  // An HTTP date has no milliseconds.
  clock.advance(1000 - clock.now().getMilliseconds());
  model.script(script());
  const { result } = ask();
  await letPass(waitMs);
  expect(await result).toMatchObject({ text: "Good to see you.", finishReason: "stop" });
  expect(model.calls).toHaveLength(2);
});

test("the third refusal is the last", async () => {
  model.script(...Array(3).fill(refuse(429, "slow")));
  const { result } = ask();
  await letPass(500);
  await letPass(2000);
  expect(await result).toMatchObject({ code: "MODEL_RATE_LIMITED" });
});

test("a long wait is left to the user", async () => {
  model.script(refuse(429, "slow", { "retry-after": "45" }));
  expect(await ask().result).toMatchObject({ code: "MODEL_RATE_LIMITED" });
});

test("giving up during a wait sends nothing more", async () => {
  const controller = new AbortController();
  model.script(refuse(500, "oops"));
  const { result } = ask({}, { signal: controller.signal });
  await eventually(() => expect(clock.waits()).toEqual([500]));
  controller.abort();
  await result;
  expect(model.calls).toHaveLength(1);
});

test("a model that never starts times out, however often it pings", async () => {
  const called = model.nextCall();
  const { result } = ask();
  const call = (await called).write(wire.openai.start);
  await letPass(60_000);
  expect(await result).toMatchObject({ code: "MODEL_TIMEOUT" });
  await call.closed;
});

test("each word restarts the wait for the next, and silence keeps the text", async () => {
  const called = model.nextCall();
  const { heard, result } = ask();
  const call = await called;
  for (const word of ["The", " old", " gate"]) {
    clock.advance(29_000);
    call.say(word);
    await eventually(() => expect(heard.text).toContain(word));
  }
  await letPass(30_000);
  expect(await result).toMatchObject({ text: "The old gate", code: "MODEL_TIMEOUT" });
});

test("a server that ignores the reply's limit is cut off", async () => {
  model.script((call) => call.say(...Array(101).fill("la ".repeat(334))));
  expect(await ask().result).toMatchObject({ finishReason: "length" });
  await model.calls[0].closed;
});

test("a server that hangs up without a word is unreachable", async () => {
  model.script((call) => call.cut());
  expect(await ask().result).toMatchObject({ code: "MODEL_UNREACHABLE" });
});

test("a server that has stopped is unreachable", async () => {
  const stopped = await startScriptedModel();
  await stopped.close();
  expect(await ask({ baseUrl: stopped.url }).result).toMatchObject({
    code: "MODEL_UNREACHABLE",
    detail: expect.stringContaining("ECONNREFUSED"),
  });
});

test.each(protocols)("a redirect takes neither %s's key nor the chat to another server", async (provider) => {
  const other = await startScriptedModel();
  model.script((call) => call.answerJson(307, {}, { location: other.url }));
  const result = await ask({ provider }).result;
  await other.close();
  expect(other.calls).toHaveLength(0);
  expect(result).toMatchObject({ code: "MODEL_NOT_FOUND", detail: expect.stringContaining("redirects") });
});
