import { expect, test } from "vitest";
import { normalizeBaseUrl } from "../../server/runtime/models/base-url.ts";
import { refusal, startChatInstance } from "../support/chat-instance.ts";
import { openChat } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import { startScriptedModel } from "../support/scripted-model.ts";

const env = { WAYFOLK_MODEL_KEY: "sk-environment", WAYFOLK_MODEL_CONTEXT: "4096" };
const { api, model, signUp, sql } = await startChatInstance({ env });
const member = await signUp("Wren");
const apiKey = "sk-test-0123456789";
const lastKey = () => model.calls.at(-1).request.headers.authorization;

async function chatOn(user, routeId: string | null) {
  const { routeId: seen } = await (await user.freshApi()).account.me();
  await user.api.account.update({ changes: { routeId }, seen: { routeId: seen } });
  return openChat(await user.freshApi());
}

test("the environment's route gets no request until someone chats, and then one", async () => {
  expect(await member.api.models.routes()).toMatchObject({
    activeId: "environment",
    routes: [{ settings: null }],
  });
  const chat = await openChat(member.api);
  expect(model.calls).toHaveLength(0);
  await chat.say("Hello");
  expect(model.calls).toMatchObject([{ body: { model: "scripted", max_tokens: 1024, stream: true } }]);
  expect(lastKey()).toBe("Bearer sk-environment");
});

test.each([
  ["ollama", "", "http://127.0.0.1:11434/v1"],
  ["custom", "localhost:8080/", "http://localhost:8080/v1"],
  ["custom", "llm.example/api/v1/chat/completions", "https://llm.example/api/v1"],
  ["google", "https://llm.example", "https://llm.example/v1beta"],
])("for %s, the address %j means %s", (provider, typed, url) => {
  expect(normalizeBaseUrl(provider, typed)).toBe(url);
});

test.each([
  [{ baseUrl: "file:///models" }, "BAD_INPUT"],
  [{ baseUrl: "https://name:secret@llm.example" }, "BAD_INPUT"],
  [{ replyTokens: 5000 }, "BAD_INPUT"],
  [{ shared: true }, "FORBIDDEN"],
  [{ provider: "builtin" }, "FORBIDDEN"],
])("a member's route with %j is refused", async (changes, code) => {
  const settings = routeSettings(model.url, changes);
  await expect(member.api.models.create({ settings })).rejects.toMatchObject(refusal(code));
});

const plainList = { data: [{ id: "m" }] };
test.each([
  ["openai", { "/v1/models": plainList }, undefined],
  ["openrouter", { "/v1/models": { data: [{ id: "m", context_length: 9000 }] } }, 9000],
  ["anthropic", { "/v1/models": { data: [{ id: "m", max_input_tokens: 9000 }] } }, 9000],
  [
    "google",
    {
      "/v1/models": {
        models: [
          { name: "models/m", inputTokenLimit: 9000, supportedGenerationMethods: ["generateContent"] },
          { name: "models/embedder", supportedGenerationMethods: ["embedContent"] },
        ],
      },
    },
    9000,
  ],
  ["llamacpp", { "/v1/models": plainList, "/props": { default_generation_settings: { n_ctx: 2048 } } }, 2048],
  ["llamacpp", { "/v1/models": plainList, "/props": {} }, undefined],
  ["ollama", { "/v1/models": plainList, "/api/ps": { models: [{ name: "m", context_length: 2048 }] } }, 2048],
  [
    "lmstudio",
    {
      "/v1/models": plainList,
      "/api/v1/models": { models: [{ loaded_instances: [{ id: "m", config: { context_length: 2048 } }] }] },
    },
    2048,
  ],
])(
  "%s lists its chat models, with the context size if it tells one",
  async (provider, pages, contextTokens) => {
    const serve = (call) => call.answerJson(200, pages[call.request.url.split("?")[0]]);
    model.script(...Object.keys(pages).map(() => serve));
    expect(await api.models.discover({ provider, baseUrl: model.url, apiKey })).toEqual([
      { id: "m", contextTokens },
    ]);
    expect(JSON.stringify(model.calls.at(-1).request.headers)).toContain(apiKey);
  },
);

test.each([
  ["a wrong key", (call) => call.answerJson(401, {}), "MODEL_KEY_REJECTED"],
  ["a web page", (call) => call.response.end("<html>"), "MODEL_BAD_FRAME"],
  ["an answer with no end", (call) => call.write(Buffer.alloc(17 * 2 ** 20, " ")), "MODEL_BAD_FRAME"],
  ["a dropped connection", (call) => call.cut(), "MODEL_UNREACHABLE"],
])("listing models reports %s", async (_, script, code) => {
  model.script(script);
  await expect(api.models.discover({ provider: "custom", baseUrl: model.url })).rejects.toMatchObject(
    refusal(code),
  );
});

test.each([
  ['<chat-track-sidecar><status emotion="joy"/></chat-track-sidecar>', "inline"],
  ['<chat-track-sidecar><status emotion="smug"/></chat-track-sidecar>', "separate"],
  ["", "separate"],
])("the connection test of a model that adds %j picks the %s sidecar", async (sidecar, sidecarMode) => {
  model.script((call) => call.say("One room.", sidecar).finish());
  expect(await api.models.test({ settings: routeSettings(model.url) })).toMatchObject({
    reply: "One room.",
    sidecarMode,
  });
});

test("members chat on a shared route with its key and samplers, but cannot see or change it", async () => {
  const settings = routeSettings(model.url, { shared: true, sampler: { temperature: 0.3 } });
  const { id } = await api.models.create({ settings, apiKey });
  await (await chatOn(member, id)).say("Hello");
  expect([lastKey(), model.calls.at(-1).body.temperature]).toEqual([`Bearer ${apiKey}`, 0.3]);

  expect((await member.api.models.routes()).routes.find((route) => route.id === id).settings).toBeNull();
  for (const attempt of [
    () => member.api.models.update({ id, changes: { name: "Mine" }, seen: settings }),
    () => member.api.models.delete({ id }),
    () => member.api.models.test({ settings: routeSettings(model.url), routeId: id }),
    () => member.api.models.discover({ provider: "custom", baseUrl: model.url, routeId: id }),
  ]) {
    await expect(attempt()).rejects.toMatchObject(refusal("NOT_FOUND"));
  }
});

test("a key is stored encrypted, is never returned, and goes only to the server it was entered for", async () => {
  const settings = routeSettings(model.url);
  const { id } = await api.models.create({ settings, apiKey });
  const stored = await sql(
    "SELECT r::text FROM model_routes r UNION ALL SELECT a::text FROM audit_entries a",
  );
  expect(JSON.stringify([stored, await api.models.routes()])).not.toContain(apiKey);
  await api.models.update({ id, changes: { name: "Renamed" }, seen: settings });
  await api.models.test({ settings, routeId: id });
  expect(lastKey()).toBe(`Bearer ${apiKey}`);

  const other = await startScriptedModel();
  const moved = routeSettings(other.url);
  await api.models.test({ settings: moved, routeId: id });
  await api.models.update({ id, changes: { baseUrl: other.url }, seen: settings });
  await api.models.test({ settings: moved, routeId: id });
  await other.close();
  expect(other.calls.map(({ request }) => request.headers.authorization)).toEqual([undefined, undefined]);
});

test("two tabs may edit different fields of a route, and a conflict on one is reported", async () => {
  const seen = routeSettings(model.url);
  const { id } = await api.models.create({ settings: seen });
  await api.models.update({ id, changes: { name: "One" }, seen });
  await api.models.update({ id, changes: { model: "two" }, seen });
  await expect(api.models.update({ id, changes: { name: "Three" }, seen })).rejects.toMatchObject(
    refusal("EDIT_CONFLICT"),
  );
  const { routes } = await api.models.routes();
  expect(routes.find((route) => route.id === id).settings).toMatchObject({ name: "One", model: "two" });
});

test.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])(
  "a member's route cannot reach this machine as %s",
  async (host) => {
    const settings = routeSettings(model.url.replace("127.0.0.1", host));
    const callsBefore = model.calls.length;
    await expect(member.api.models.discover(settings)).rejects.toMatchObject(refusal("ADDRESS_NOT_ALLOWED"));
    await expect(member.api.models.test({ settings })).rejects.toMatchObject(refusal("ADDRESS_NOT_ALLOWED"));
    const chat = await chatOn(member, (await member.api.models.create({ settings })).id);
    expect(await chat.say("Hello")).toMatchObject({ failure: { code: "ADDRESS_NOT_ALLOWED" } });
    expect(model.calls).toHaveLength(callsBefore);
  },
);

test("a chosen route that is gone, or is someone else's, is not replaced by another", async () => {
  const { id: shared } = await api.models.create({ settings: routeSettings(model.url, { shared: true }) });
  const chat = await chatOn(member, shared);
  const callsBefore = model.calls.length;
  await api.models.update({ id: shared, changes: { shared: false }, seen: { shared: true } });
  expect(await chat.say("Hello")).toMatchObject({ failure: { code: "NO_MODEL" } });
  await api.models.delete({ id: shared });
  expect(await chat.say("Hello")).toMatchObject({ failure: { code: "NO_MODEL" } });
  expect(model.calls).toHaveLength(callsBefore);
});
