import * as fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { cutAt, cuts } from "../support/cuts.ts";
import { eventually } from "../support/eventually.ts";
import { apiKey, startBrain } from "./support/brain.ts";
import { protocols, wire } from "./support/wire.ts";

const { model, ask, close } = await startBrain();
afterAll(close);

const usage = { inputTokens: 11, cachedTokens: 4, outputTokens: 7 };

describe.each(protocols)("over %s's protocol", (provider) => {
  const { start, text, reasoning, end, reasons, error } = wire[provider];

  function answer(pieces: (string | Buffer)[], settings = {}) {
    model.script(async (call) => (await call.trickle(pieces)).response.end());
    return ask({ provider, ...settings }).result;
  }

  test("any split of the bytes gives the same events", async () => {
    const output = '雪だ🦊 "Tea?"\n<chat-track-sidecar><status emotion="calm"/></chat-track-sidecar>';
    const expected = {
      reasoning: "考える",
      text: '雪だ🦊 "Tea?"',
      status: { emotion: "calm", posture: "engage", attention: "user" },
      finishReason: "stop",
      usage,
    };
    const lineEnds = fc.constantFrom("\n", "\r\n");
    await fc.assert(
      fc.asyncProperty(cuts, cuts, lineEnds, async (deltaCuts, byteCuts, lineEnd) => {
        const deltas = cutAt(output, deltaCuts).map(text).join("");
        const stream = (start + reasoning("考える") + deltas + end(reasons.stop)).replaceAll("\n", lineEnd);
        expect(await answer(cutAt(Buffer.from(stream), byteCuts))).toEqual(expected);
      }),
      { seed: 5, numRuns: 30 },
    );
  });

  test.each([
    ["in one delta", ["<think>plan</think>雪だ🦊"]],
    ["over several deltas", ["<th", "ink>pl", "an</", "think>雪", "だ🦊"]],
  ])("reasoning tags %s, cut at every byte, leave only the reply", async (_, deltas) => {
    const bytes = [...Buffer.from(start + deltas.map(text).join("") + end(reasons.stop))];
    expect(await answer(bytes.map((byte) => Buffer.of(byte)))).toMatchObject({
      text: "雪だ🦊",
      reasoning: "plan",
      finishReason: "stop",
    });
  });

  test.each([
    ["the output limit", end(reasons.length), { finishReason: "length", usage }],
    ["the content filter", end(reasons.refused), { code: "MODEL_REFUSED" }],
    ["an unknown finish reason", end("out_of_tea"), { code: "MODEL_FAILED", detail: "out_of_tea" }],
    ["an error frame", error("busy"), { code: "MODEL_FAILED", detail: "busy" }],
    ["a frame that is not JSON", `data: {oops\n\n${end(reasons.stop)}`, { code: "MODEL_BAD_FRAME" }],
    ["no finish reason", "", { code: "MODEL_STREAM_CUT" }],
    ["half a frame", text("house").slice(0, 30), { code: "MODEL_STREAM_CUT" }],
  ])("a stream that ends with %s says so, and keeps its text", async (_, ending, outcome) => {
    expect(await answer([start + text("The gate") + ending])).toMatchObject({ text: "The gate", ...outcome });
  });

  test("a dropped connection keeps the words that came just before it", async () => {
    model.script((call) => call.write(start + text("The") + text(" gate")).cut());
    expect(await ask({ provider }).result).toMatchObject({ text: "The gate", code: "MODEL_STREAM_CUT" });
  });

  test.each([
    ["a web page", "text/html; charset=utf-8", "<html>Sign in to the Wi-Fi</html>"],
    ["plain JSON", "application/json", '{"ok":true}'],
    ["a stream of something else", "text/event-stream", "data: hello\n\n"],
  ])("%s is not taken for a reply", async (_, type, body) => {
    model.script((call) => call.response.writeHead(200, { "content-type": type }).end(body));
    expect(await ask({ provider }).result).toMatchObject({ text: "", code: "MODEL_BAD_FRAME" });
  });

  test("giving up closes the request", async () => {
    const controller = new AbortController();
    const called = model.nextCall();
    const { heard, result } = ask({ provider }, { signal: controller.signal });
    const call = (await called).write(start + text("The gate"));
    await eventually(() => expect(heard.text).toBe("The gate"));
    controller.abort();
    await call.closed;
    expect(await result).not.toHaveProperty("finishReason");
  });

  test("a route with no key does not borrow one from the server's environment", async () => {
    for (const name of [
      "OPENAI_API_KEY",
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "GOOGLE_GENERATIVE_AI_API_KEY",
    ]) {
      vi.stubEnv(name, "the-hosts-own");
    }
    expect(await answer([start + text("Hi") + end(reasons.stop)], { apiKey: undefined })).toMatchObject({
      text: "Hi",
    });
    vi.unstubAllEnvs();
    expect(JSON.stringify(model.calls.at(-1).request.headers)).not.toContain("the-hosts-own");
  });
});

const sampler = { temperature: 0.5, topK: 20, minP: 0.1, presencePenalty: 1 };
const cached = { cache_control: { type: "ephemeral" } };
const chatMessages = [
  { role: "system", content: "You keep an inn." },
  { role: "user", content: "Hello" },
  { role: "assistant", content: "Welcome" },
  { role: "user", content: "A room?" },
];
const chatBody = {
  model: "scripted",
  messages: chatMessages,
  stream: true,
  stream_options: { include_usage: true },
  temperature: 0.5,
  presence_penalty: 1,
};
const bearer = { authorization: `Bearer ${apiKey}` };

test.each([
  ["llamacpp", "/v1/chat/completions", bearer, { ...chatBody, max_tokens: 512, top_k: 20, min_p: 0.1 }],
  ["openai", "/v1/chat/completions", bearer, { ...chatBody, max_completion_tokens: 512 }],
  [
    "anthropic",
    "/v1/messages",
    { "x-api-key": apiKey },
    {
      model: "scripted",
      stream: true,
      max_tokens: 512,
      temperature: 0.5,
      top_k: 20,
      // The cache ends before the newest turn, which carries the time and so never comes again.
      system: [{ type: "text", text: "You keep an inn.", ...cached }],
      messages: [
        { role: "user", content: [{ type: "text", text: "Hello" }] },
        { role: "assistant", content: [{ type: "text", text: "Welcome", ...cached }] },
        { role: "user", content: [{ type: "text", text: "A room?" }] },
      ],
    },
  ],
  [
    "google",
    "/v1/models/scripted:streamGenerateContent?alt=sse",
    { "x-goog-api-key": apiKey },
    {
      generationConfig: { maxOutputTokens: 512, temperature: 0.5, topK: 20, presencePenalty: 1 },
      systemInstruction: { parts: [{ text: "You keep an inn." }] },
      contents: [
        { role: "user", parts: [{ text: "Hello" }] },
        { role: "model", parts: [{ text: "Welcome" }] },
        { role: "user", parts: [{ text: "A room?" }] },
      ],
    },
  ],
])("%s gets its key, the prompt, and only the samplers it knows", async (provider, url, headers, body) => {
  model.script((call) => call.answerJson(400, {}));
  await ask({ provider, sampler }).result;
  const call = model.calls.at(-1);
  expect(call.request).toMatchObject({ url, headers });
  expect(call.body).toEqual(body);
});

test("OpenRouter is asked to cache for Anthropic's models, which otherwise do not", async () => {
  const marked = ({ role, content }) => ({ role, content: [{ type: "text", text: content, ...cached }] });
  await ask({ provider: "openrouter", model: "anthropic/scripted" }).result;
  await ask({ provider: "openrouter", model: "other/scripted" }).result;
  expect(model.calls.slice(-2).map(({ body }) => body.messages)).toEqual([
    chatMessages.map((message, index) => (index % 2 ? message : marked(message))),
    chatMessages,
  ]);
});

test("Google's refusal of a prompt is a refusal", async () => {
  model.script((call) =>
    call.frame({ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }).response.end(),
  );
  expect(await ask({ provider: "google" }).result).toMatchObject({ code: "MODEL_REFUSED" });
});
