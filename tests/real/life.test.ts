import { expect, onTestFinished, test } from "vitest";
import { systemClock } from "#platform";
import { openChat, startInstance } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import { startLlamaServer } from "./support/llama-server.ts";

const never = new AbortController().signal;

test("a small model takes a valid life turn, and writes first on the morning of an interview", async () => {
  let aheadMs = Date.parse("2027-03-01T12:00Z") - Date.now();
  const realClock = { ...systemClock, now: () => new Date(Date.now() + aheadMs) };
  const instance = await startInstance({ env: { WAYFOLK_MODEL_URL: "" }, realClock });
  onTestFinished(instance.close);
  const { api } = await instance.signUp("Ilo", "admin", { timeZone: "UTC" });
  const settings = {
    provider: "llamacpp",
    contextTokens: 4096,
    replyTokens: 60,
    firstChunkSeconds: 600,
  } as const;
  await api.models.create({
    settings: routeSettings(await startLlamaServer(4096), {
      ...settings,
      sidecarMode: "separate",
      sampler: { temperature: 0 },
    }),
  });
  async function workAt(time: string) {
    aheadMs = Date.parse(time) - Date.now();
    await instance.wayfolk.runtime.life.runDue(never);
  }

  const chat = await openChat(api, "yuki");
  const [{ agentId }] = (await api.chat.list({})).conversations;
  await api.life.configure({ agentId, cadence: "medium" });
  await chat.say("I have a job interview tomorrow.");
  await expect
    .poll(() => api.life.hooks({ agentId }), { timeout: 120_000 })
    .toMatchObject([{ reason: expect.stringContaining("interview"), dueAt: "2027-03-02T08:00:00.000Z" }]);

  await workAt("2027-03-01T15:00Z");
  const [turn] = (await api.life.journal({ agentId })).entries;
  console.info("The life turn was:", turn);
  expect(turn.at).toMatch(/^2027-03-01T15/);
  expect(turn.type).not.toBe("stumbled");

  await workAt("2027-03-02T08:00Z");
  const message = (await chat.messages()).at(-1);
  console.info("The message was:", message.text, (await api.life.overview({ agentId })).relationship);
  expect((await api.life.journal({ agentId })).entries[0]).toMatchObject({
    type: "wrote",
    why: expect.stringContaining("interview"),
  });
  expect(message).toMatchObject({ proactive: true, createdAt: expect.stringMatching(/^2027-03-02T08:0/) });
});
