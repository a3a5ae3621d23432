import OpenAI from "openai";
import { expect, test } from "vitest";
import { startChatInstance } from "../support/chat-instance.ts";
import { eventually } from "../support/eventually.ts";

const { api, cookie, url, model, sql, auditOf } = await startChatInstance();
const { token } = await api.account.issueToken({ name: "Client" });
const clientWith = (apiKey: string) => new OpenAI({ baseURL: `${url}/v1`, apiKey });
const client = clientWith(token);
const hello = { model: "mira", messages: [{ role: "user", content: "Hello" }] };
const complete = (changes = {}, options = {}) =>
  client.chat.completions.create({ ...hello, ...changes }, options);
const post = (body: string, headers: object = { authorization: `Bearer ${token}` }) =>
  fetch(`${url}/v1/chat/completions`, { method: "POST", body, headers });
const output = [
  "<think>plan</think>雪",
  'だ🦊<chat-track-sidecar><status emotion="joy"/></chat-track-sidecar>',
];
const usage = { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 };

test("the models are the agents", async () => {
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["mira", "yuki"]),
  );
  expect(await client.models.retrieve("mira")).toMatchObject({ id: "mira", object: "model" });
  await expect(client.models.retrieve("nobody")).rejects.toBeInstanceOf(OpenAI.NotFoundError);
});

test("a completion is the agent's prose alone, and is audited", async () => {
  model.script((call) => call.say(...output).finish());
  const completion = await complete();
  expect(completion).toMatchObject({
    model: "mira",
    choices: [
      { message: { role: "assistant", content: "雪だ🦊", reasoning_content: "plan" }, finish_reason: "stop" },
    ],
    usage,
  });
  expect(model.calls.at(-1).body.messages[0].content).toContain("Mira");
  const entries = await auditOf(completion.id.replace("chatcmpl-", ""));
  expect(entries.map(({ type }) => type)).toEqual(["turn.accepted", "turn.prompted", "turn.completed"]);
});

test("a stream hands on each word as it comes, then the finish reason and the usage", async () => {
  const called = model.nextCall();
  const stream = client.chat.completions.stream({ ...hello, stream_options: { include_usage: true } });
  const call = (await called).say(output[0]);
  await stream.emitted("content");
  call.say(output[1]).finish("length");
  expect(await stream.finalChatCompletion()).toMatchObject({
    choices: [{ message: { role: "assistant", content: "雪だ🦊" }, finish_reason: "length" }],
    usage,
  });
});

test("the request's history and settings reach the model in a safe shape, without old reasoning", async () => {
  await complete({
    messages: [
      { role: "system", content: "{{char}} owes {{user}} <b>$$5</b>" },
      { role: "assistant", content: "<think>zigzag</think>First" },
      { role: "user", content: [{ type: "text", text: "Second" }] },
      { role: "system", content: "Third" },
      { role: "assistant", content: "zigzag</think>Fourth" },
    ],
    temperature: 0,
    top_p: null,
    max_completion_tokens: 50,
    stop: "END",
    seed: 4,
  });
  const { body, prompt } = model.calls.at(-1);
  expect(body).toMatchObject({ temperature: 0, max_tokens: 50, stop: ["END"], seed: 4 });
  expect(body.messages.map(({ role }) => role).join()).toMatch(/^system,user(,assistant,user)*$/);
  expect(prompt).toMatch(/Mira owes Ilo <b>\$\$5<\/b>.*First.*Second.*Third.*Fourth/s);
  expect(prompt).not.toContain("zigzag");
});

test("a history longer than the context loses only its oldest turns", async () => {
  const content = (turn: number) => `Letter ${turn}. ${"The harbour is quiet today. ".repeat(20)}`;
  await complete({
    messages: Array.from({ length: 1000 }, (_, turn) => ({ role: "user", content: content(turn) })),
  });
  const letters = model.calls
    .at(-1)
    .prompt.match(/(?<=Letter )\d+/g)
    .map(Number);
  expect(letters.length).toBeGreaterThan(10);
  expect(letters.length).toBeLessThan(70);
  expect(letters).toEqual(letters.map((_, index) => 1000 - letters.length + index));
});

test.each([
  ["an error inside a 200", (call) => call.frame({ error: { message: "busy" } }), "MODEL_FAILED"],
  ["a cut stream", (call) => call.cut(), "MODEL_STREAM_CUT"],
])("%s is an error, never a finish reason", async (_, breakOff, code) => {
  const script = (call) => breakOff(call.say("The gate"));
  model.script(script, script);
  const choices = [];
  const read = async () => {
    for await (const chunk of await complete({ stream: true })) choices.push(...chunk.choices);
  };
  await expect(read()).rejects.toMatchObject({ code });
  expect(choices).toMatchObject([{ delta: { content: "The gate" }, finish_reason: null }]);
  await expect(complete()).rejects.toMatchObject({ status: 502, code });
});

test.each([false, true])(
  "a failure before any text is an HTTP status, tried once (stream: %s)",
  async (stream) => {
    const callsBefore = model.calls.length;
    model.script((call) => call.answerJson(429, { error: { message: "No", code: "insufficient_quota" } }));
    await expect(complete({ stream })).rejects.toMatchObject({ status: 429, code: "MODEL_QUOTA_SPENT" });
    expect(model.calls.length - callsBefore).toBe(1);
  },
);

test.each([
  [false, "The gate"],
  [true, "The gate"],
  [true, ""],
])("a client that leaves stops the model (stream: %s, after %j)", async (stream, said) => {
  const leave = new AbortController();
  const called = model.nextCall();
  const answer = complete({ stream }, { signal: leave.signal }).catch(() => {});
  const call = (await called).say(said);
  if (stream && said) await answer;
  leave.abort();
  await call.closed;
  await eventually(async () =>
    expect(await sql("SELECT state FROM workflows ORDER BY id DESC LIMIT 1")).toEqual([
      { state: "CANCELED" },
    ]),
  );
});

const long = { role: "system", content: "a".repeat(60_000) };
test.each([
  [404, "nobody", { model: "nobody" }],
  [400, "messages", { messages: [] }],
  [400, "100000", { messages: [{ role: "user", content: "a".repeat(100_001) }] }],
  [400, "together", { messages: [long, long, ...hello.messages] }],
  [
    400,
    "pictures",
    { messages: [{ role: "user", content: [{ type: "image_url", image_url: { url: "data:," } }] }] },
  ],
  [400, "one choice", { n: 2 }],
  [400, "tool calls", { tool_choice: "required" }],
  [400, "only text", { response_format: { type: "json_object" } }],
  [400, "temperature", { temperature: 9 }],
])("a bad request gets %i and mentions %j", async (status, cause, changes) => {
  await expect(complete(changes)).rejects.toMatchObject({ status, message: expect.stringContaining(cause) });
});

test.each(["{oops", "null", "[]"])("the body %s is refused in OpenAI's shape", async (body) => {
  const response = await post(body);
  expect([response.status, (await response.json()).error.code]).toEqual([400, "BAD_INPUT"]);
});

test("only a live token gets in: not a wrong one, a revoked one or a cookie", async () => {
  const revoked = await api.account.issueToken({ name: "Old" });
  await api.account.revokeToken({ id: revoked.id });
  for (const apiKey of ["wf_wrong", revoked.token]) {
    await expect(clientWith(apiKey).models.list()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
  }
  expect((await post(JSON.stringify(hello), { cookie })).status).toBe(401);
});
