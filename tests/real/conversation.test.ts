import { expect, onTestFinished, test, vi } from "vitest";
import type { ApiCaller } from "#api";
import type { RouteSettings } from "#contracts/route.ts";
import { routineSchema } from "#contracts/soul.ts";
import { systemClock } from "#platform";
import { type Instance, openChat, startInstance } from "../support/instance.ts";
import { startLlamaServer } from "./support/llama-server.ts";
import { linkRuntimeInto, smallestModel } from "./support/real-files.ts";

async function startWithoutModel() {
  const instance = await startInstance({ env: { WAYFOLK_MODEL_URL: "" }, realClock: systemClock });
  onTestFinished(instance.close);
  return { instance, api: (await instance.signUp("Ilo", "admin")).api };
}

/** What the first-run screen does: test the connection, then save the route with the mode the test picked. */
async function addRoute(
  api: ApiCaller,
  chosen: Pick<RouteSettings, "provider" | "baseUrl" | "model" | "contextTokens">,
) {
  const settings: RouteSettings = {
    ...chosen,
    name: "SmolLM2",
    shared: true,
    replyTokens: 80,
    sampler: { temperature: 0 },
    sidecarMode: "inline",
    firstChunkSeconds: 600,
    silenceSeconds: 60,
  };
  const { reply, sidecarMode } = await api.models.test({ settings });
  expect(reply).toMatch(/\w+ \w+/);
  const { id } = await api.models.create({ settings: { ...settings, sidecarMode } });
  return { id, sidecarMode };
}

async function talkToMira(instance: Instance, api: ApiCaller, route: Awaited<ReturnType<typeof addRoute>>) {
  const chat = await openChat(api);
  async function say(line: string) {
    const reply = await chat.say(line);
    expect(reply).toMatchObject({ speaker: "agent", status: "complete", failure: null });
    expect(reply.text).toMatch(/\w+ \w+ \w+/);
    expect(reply.text).not.toMatch(/<\||<chat-track-sidecar/);
  }

  await say("Good morning! What do you sell here?");
  await say("Which flower would suit my sister?");
  // A model this small passes the connection test only by luck, so the second call is asked for outright.
  await api.models.update({
    id: route.id,
    changes: { sidecarMode: "separate" },
    seen: { sidecarMode: route.sidecarMode },
  });
  await say("Thank you. See you tomorrow!");
  await expect
    .poll(async () => (await chat.messages()).at(-1)?.presentation?.emotion, { timeout: 60_000 })
    .toBeTypeOf("string");

  expect(await chat.messages()).toHaveLength(7);
  expect(instance.model.calls).toEqual([]);
  expect(await instance.wayfolk.verifyAudit()).toMatchObject({ intact: true });
}

async function startBuiltIn() {
  const { instance, api } = await startWithoutModel();
  await linkRuntimeInto(instance.config.dataDir);
  await api.localModel.prepare({ kind: "file", path: await smallestModel() });
  const { model, contextTokens } = await vi.waitFor(async () => {
    const { job } = await api.localModel.status();
    if (job?.state !== "done") throw new Error(`The job is ${JSON.stringify(job)}.`);
    return job;
  });

  const route = await addRoute(api, { provider: "builtin", baseUrl: "", model, contextTokens });
  return { instance, api, route, model };
}

test("Mira holds a conversation on the built-in runtime", async () => {
  const { instance, api, route, model } = await startBuiltIn();
  await talkToMira(instance, api, route);
  expect((await api.localModel.status()).loaded).toMatchObject({ model, contextTokens: 8192 });
});

test("the built-in runtime's grammar holds a small model to a routine", async () => {
  const { api } = await startBuiltIn();
  const { view } = await api.agents.read({ handle: "mira", locale: "en" });
  const entries = await api.agents.draftRoutine({ agentId: view.id, locale: "en" });
  expect(routineSchema.parse({ entries }).entries).not.toEqual([]);
});

test("Mira holds a conversation on llama-server", async () => {
  const { instance, api } = await startWithoutModel();
  const baseUrl = await startLlamaServer(4096);
  const [listed] = await api.models.discover({ provider: "llamacpp", baseUrl });
  expect(listed).toEqual({ id: expect.stringContaining("SmolLM2"), contextTokens: 4096 });

  const route = await addRoute(api, {
    provider: "llamacpp",
    baseUrl,
    model: listed?.id ?? "",
    contextTokens: 4096,
  });
  await talkToMira(instance, api, route);
});
