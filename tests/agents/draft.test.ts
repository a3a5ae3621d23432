import { afterAll, expect, test, vi } from "vitest";
import { startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import type { ModelCall } from "../support/scripted-model.ts";
import { locale } from "./library.ts";

const instance = await startInstance();
const { api, account, cookie } = await instance.signUp("Ilo");
const { model } = instance;
afterAll(instance.close);

const request = { idea: "A lighthouse keeper who fears the dark", locale } as const;
const answer = { name: "Odile", description: "Keeps the light.", greeting: "Mind the step.", voice: "Low." };
const json = JSON.stringify(answer);
const saying =
  (text: string, reason = "stop") =>
  (call: ModelCall) =>
    call.answerJson(200, {
      choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: reason }],
    });
const lastAudit = () =>
  instance.wayfolk.platform.db.auditEntry.findFirst({
    where: { chainId: account.id },
    orderBy: { seq: "desc" },
  });

test.for([
  ["plain JSON", json],
  ["a fence and chatter", `Here you are!\n\`\`\`json\n${json}\n\`\`\`\nEnjoy.`],
  ["reasoning first", `<think>Perhaps {"name": "Bo"}?</think>${json}`],
  [
    "loose JSON",
    `{Name: 'Odile', Description: "Keeps the light.", greeting: ["Mind the step."], voice: "Low.", tags: null,}`,
  ],
] as const)("a draft is read from %s, and saves nothing", async ([, text]) => {
  model.script(saying(text));
  expect(await api.agents.draft(request)).toMatchObject({
    name: "Odile",
    greetings: ["Mind the step."],
    voice: "Low.",
  });
  expect(model.calls.at(-1)?.prompt).toContain(request.idea);
  expect(await lastAudit()).toMatchObject({ type: "soul.drafted", payload: { outcome: "drafted" } });
  expect(await api.agents.list({ locale, scope: "mine" })).toEqual([]);
});

test("a draft that ran out of tokens keeps only its whole fields", async () => {
  model.script(saying(json.slice(0, -4), "length"));
  expect(await api.agents.draft(request)).toMatchObject({ description: "Keeps the light.", voice: "" });
});

test("a server that refuses a schema is asked again without one", async () => {
  model.script((call) => call.answerJson(400, { error: { message: "no response_format" } }), saying(json));
  await api.agents.draft(request);
  expect(model.calls.slice(-2).map(({ body }) => "response_format" in body)).toEqual([true, false]);
});

test("a model that twice writes no character gives a typed error", async () => {
  model.script(saying("I love lighthouses!"), saying('{"name": "Odile"}'));
  expect(await outcomeOf(api.agents.draft(request))).toBe("MODEL_BAD_DRAFT");
  expect(await lastAudit()).toMatchObject({ payload: { outcome: "MODEL_BAD_DRAFT" } });
});

test("cancelling a draft hangs up on the model", async () => {
  const next = model.nextCall();
  const page = new AbortController();
  const asking = fetch(`${instance.url}/api/trpc/agents.draft`, {
    method: "POST",
    headers: { cookie, "content-type": "application/json" },
    body: JSON.stringify(request),
    signal: page.signal,
  });
  const call = await next;
  page.abort();
  await Promise.allSettled([asking, call.closed]);
  await vi.waitFor(
    async () => expect(await lastAudit()).toMatchObject({ payload: { outcome: "canceled" } }),
    5000,
  );
});
