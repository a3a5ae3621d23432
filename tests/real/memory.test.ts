import { expect, onTestFinished, test } from "vitest";
import { systemClock } from "#platform";
import { openChat, startInstance } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import { startLlamaServer } from "./support/llama-server.ts";

const never = new AbortController().signal;

test("a small model remembers a birthday by the separate sidecar, until a moderator invalidates it", async () => {
  const instance = await startInstance({ env: { WAYFOLK_MODEL_URL: "" }, realClock: systemClock });
  onTestFinished(instance.close);
  const { api } = await instance.signUp("Ilo", "admin", { memory: true });
  const other = await instance.signUp("Ben", "user", { memory: true });
  const { governance } = (await instance.signUp("Mod", "moderator")).api;
  const settings = routeSettings(await startLlamaServer(4096), {
    provider: "llamacpp",
    shared: true,
    contextTokens: 4096,
    replyTokens: 60,
    sampler: { temperature: 0 },
    sidecarMode: "separate",
    firstChunkSeconds: 600,
  });
  await api.models.create({ settings });
  async function ask(user) {
    const reply = await (await openChat(user)).say("When is my birthday?");
    const { pieces } = await user.chat.explain({ messageId: reply.id });
    console.info(`"When is my birthday?" was answered: ${reply.text}`);
    return pieces.map(({ text }) => text).join("\n");
  }

  await (await openChat(api)).say("My birthday is on 12 March.");
  const [{ agentId }] = (await api.chat.list({})).conversations;
  const findFact = async () =>
    (await api.memory.list({ agentId, shelf: "facts" })).memories.find(({ text }) => text.includes("March"));
  await expect
    .poll(findFact, { timeout: 120_000 })
    .toMatchObject({ origin: "sidecar", replication: "pending" });
  await instance.wayfolk.runtime.memory.replicateDue(never);
  const fact = await findFact();
  console.info(`The fact was: ${fact.text}`);
  expect(fact.replication).toBe("synced");

  expect(await ask(api)).toContain(fact.text);
  expect(await ask(other.api)).not.toContain("March");

  await api.memory.report({ id: fact.id, reason: "Please remove it" });
  await governance.invalidate({ ids: [fact.id], reason: "As asked" });
  expect(await ask(api)).not.toContain("March");
});
