import { expect, onTestFinished, test, vi } from "vitest";
import { serveCompletions } from "../../server/runtime/local-model/process/completion-server.ts";
import type { Delta, Engine, Outcome } from "../../server/runtime/local-model/process/engine.ts";
import { ask, complete } from "./support/complete.ts";

interface Call {
  prompt: string | undefined;
  lane: string;
  signal: AbortSignal;
  emit(delta: Delta): void;
  finish(): void;
  fail(error: Error): void;
}

const outcome: Outcome = { finishReason: "length", promptTokens: 30, cachedTokens: 20, completionTokens: 2 };

/** The real server in front of a model that each test plays by hand. */
async function setUp() {
  const calls: Call[] = [];
  const engine: Engine = {
    gpu: null,
    complete: (request, lane, signal, emit) =>
      new Promise((resolve, fail) => {
        signal.addEventListener("abort", () => fail(signal.reason));
        calls.push({
          prompt: request.messages[0]?.content,
          lane,
          signal,
          emit,
          fail,
          finish: () => resolve(outcome),
        });
      }),
  };
  const activity: boolean[] = [];
  const { server, baseUrl } = await serveCompletions(engine, "key", (isBusy) => activity.push(isBusy));
  onTestFinished(() => server.close().closeAllConnections());

  const traffic = { read: 0, closed: 0 };
  server.on("request", (request, response) => {
    request.on("end", () => traffic.read++);
    response.on("close", () => traffic.closed++);
  });
  const until = <Value>(check: () => Value) => vi.waitUntil(check, { interval: 5, timeout: 10_000 });
  const call = (index: number) => until(() => calls[index]);
  return { endpoint: { baseUrl, apiKey: "key" }, calls, call, activity, traffic, until };
}

test("a chat reply streams as it is written, then gives its finish reason and usage", async () => {
  const { endpoint, call, activity, until } = await setUp();
  const firstText = Promise.withResolvers<void>();
  const reply = complete(endpoint, ask("Hello"), { onText: firstText.resolve });
  const model = await call(0);
  model.emit({ reasoning_content: "Hm." });
  model.emit({ content: "你" });
  await firstText.promise;
  expect(activity).toEqual([true]);
  model.emit({ content: "好" });
  model.finish();
  expect(await reply).toMatchObject({ pieces: ["你", "好"], reasoning: "Hm.", ...outcome });
  await until(() => activity.at(-1) === false);
});

test("chat interrupts background work, which then runs again first and answers once", async () => {
  const { endpoint, call, traffic, until } = await setUp();
  const summary = complete(endpoint, ask("summary"), { lane: "background" });
  (await call(0)).emit({ content: "first try" });
  const title = complete(endpoint, ask("title"), { lane: "background" });
  await until(() => traffic.read === 2);
  const chat = complete(endpoint, ask("chat"));

  const order = [];
  for (const index of [1, 2, 3]) {
    const model = await call(index);
    order.push(`${model.prompt} in ${model.lane}`);
    model.emit({ content: `reply ${index}` });
    model.finish();
  }
  expect(order).toEqual(["chat in chat", "summary in background", "title in background"]);
  const replies = await Promise.all([chat, summary, title]);
  expect(replies.map(({ text }) => text)).toEqual(["reply 1", "reply 2", "reply 3"]);
});

test("a closed request stops its generation, and one closed while queued never starts", async () => {
  const { endpoint, call, traffic, until } = await setUp();
  const [running, queued] = [new AbortController(), new AbortController()];
  const first = complete(endpoint, ask("running"), { signal: running.signal }).catch(() => {});
  const model = await call(0);
  const second = complete(endpoint, ask("queued"), { signal: queued.signal }).catch(() => {});
  await until(() => traffic.read === 2);
  queued.abort();
  await until(() => traffic.closed === 1);
  expect(model.signal.aborted).toBe(false);
  running.abort();
  await until(() => model.signal.aborted);

  const third = complete(endpoint, ask("next"));
  const next = await call(1);
  expect(next.prompt).toBe("next");
  next.finish();
  await Promise.all([first, second, third]);
});

test("a model that fails halfway ends the stream with an error", async () => {
  const { endpoint, call } = await setUp();
  const reply = complete(endpoint, ask("Hello"));
  const model = await call(0);
  model.emit({ content: "Hel" });
  model.fail(new Error("out of memory"));
  await expect(reply).rejects.toThrow("out of memory");
});

test("a wrong key, a bad request and a schema that cannot be enforced never reach the model", async () => {
  const { endpoint, calls } = await setUp();
  await expect(complete({ ...endpoint, apiKey: "wrong" }, ask("Hello"))).rejects.toMatchObject({
    status: 401,
  });
  await expect(complete(endpoint, { messages: [] })).rejects.toMatchObject({ status: 400 });
  const schema = { type: "object", properties: { both: { allOf: [{ type: "string" }] } } };
  const response_format = { type: "json_schema", json_schema: { name: "both", schema } } as const;
  await expect(complete(endpoint, { ...ask("Hello"), response_format })).rejects.toThrow("allOf");
  expect(calls).toEqual([]);
});
