import { randomUUID } from "node:crypto";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import {
  removeFolder,
  startHindsight,
} from "../../server/cognition/substrates/hindsight/supervised/start-hindsight.ts";
import { catchUp, openCircle } from "../substrates/support/circles.ts";
import { testSubstrateContract } from "../substrates/support/contract.ts";
import { relayTo } from "../support/database-relay.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { cachedEmbedder } from "./support/embedder-cache.ts";
import { cachedHindsight, hindsightOf, inspect } from "./support/hindsight.ts";

const dir = await mkdtemp(path.join(tmpdir(), "wayfolk-remote-"));
const folders = { dir, installDir: await cachedHindsight(), model: await cachedEmbedder() };
const { endpoint, stop } = await startHindsight(folders, new AbortController().signal);
const server = inspect(endpoint);
afterAll(() => stop().then(() => removeFolder(dir)));

async function startWithHindsight(url = endpoint.url) {
  const instance = await startInstance();
  const { api } = await instance.signUp("Ilo", "admin", { memory: true });
  await api.memoryEngine.configure({ substrate: { kind: "remote", url, key: endpoint.key } });
  return { ...hindsightOf(instance), api };
}

const subject = await startWithHindsight();
const { instance, api, rank } = subject;
afterAll(instance.close);

describe("the contract", () => testSubstrateContract(subject));

test("the live test tells the version, and a wrong key", async () => {
  expect(await api.memoryEngine.test(endpoint)).toEqual({ version: "1.1.0" });
  expect(await outcomeOf(api.memoryEngine.test({ ...endpoint, key: "another" }))).toBe(
    "HINDSIGHT_KEY_REJECTED",
  );
});

test("it finds a record by its meaning", async () => {
  const circle = await openCircle(instance);
  const [id] = await circle.write(["My puppy chewed the sofa.", "Taxes are due in April."]);
  await catchUp(instance);
  expect((await rank(await circle.question("Which dog ruined furniture?")))[0]).toBe(id);
});

test("a record's old words leave Hindsight, and its new ones wait for consent", async () => {
  const circle = await openCircle(instance);
  const id = await circle.remember("I live in Oslo.");
  await catchUp(instance);
  await circle.reword(id, "I live in Bergen.");
  await catchUp(instance);
  expect(await server.copiesOf(id)).toEqual(["I live in Bergen."]);

  await circle.reword(id, "I live in Tromsø.");
  await circle.setConsent(false);
  await catchUp(instance);
  expect(await server.copiesOf(id)).toEqual([]);
  await expect(rank(await circle.question("Where do I live?"))).rejects.toThrow("did not answer");
});

test("the bank of an old generation is deleted", async () => {
  const circle = await openCircle(instance);
  const storyId = randomUUID();
  const [id = ""] = await circle.write(["I slew a dragon."], storyId);
  await catchUp(instance);
  await circle.turnIntoStory(storyId);
  await catchUp(instance);
  expect(await server.copiesOf(id)).toHaveLength(1);
});

test("it answers while it lacks only what the prompt holds, and otherwise gives way", async () => {
  const circle = await openCircle(instance);
  const conversationId = randomUUID();
  const [id] = await circle.write(["I keep bees."], conversationId);
  await catchUp(instance);
  await circle.write(["Shall we talk of something else?"], conversationId, 1);
  expect(await rank(await circle.question("bees", { exceptFrom: { conversationId, depth: 1 } }))).toEqual([
    id,
  ]);
  await expect(rank(await circle.question("bees"))).rejects.toThrow("did not answer");
});

test("a server that has lost a bank is given it again", async () => {
  const circle = await openCircle(instance);
  const before = await server.banks();
  const id = await circle.remember("I collect stamps.");
  await catchUp(instance);
  for (const bank of await server.banks()) if (!before.includes(bank)) await server.deleteBank(bank);
  instance.clock.advance(60_000);
  await catchUp(instance);
  expect(await rank(await circle.question("stamps"))).toEqual([id]);
});

test("an instance that leaves deletes its own banks, and not those of another", async () => {
  const before = await server.banks();
  const other = await startWithHindsight();
  onTestFinished(other.instance.close);
  const id = await (await openCircle(other.instance)).remember("I collect shells.");
  await catchUp(other.instance);
  expect(await server.copiesOf(id)).toHaveLength(1);

  await other.api.memoryEngine.configure({ substrate: { kind: "builtIn" } });
  await catchUp(other.instance);
  expect((await server.banks()).sort()).toEqual(before.sort());
  expect((await other.api.memoryEngine.status()).leftovers).toEqual([]);
});

test("a chat remembers through Hindsight, and goes on remembering while it is out of reach", async () => {
  const relay = await relayTo(endpoint.url);
  const { instance, api } = await startWithHindsight(relay.url);
  onTestFinished(instance.close);
  await (await openChat(api)).say("My birthday is on 12 March.");
  await catchUp(instance);

  for (const [state, recall] of [
    ["up", "full"],
    ["hanging", "standingIn"],
  ] as const) {
    relay.become(state);
    await (await openChat(api)).say("When is my birthday?");
    expect(instance.model.calls.at(-1)?.prompt).toContain("12 March");
    expect((await api.memoryEngine.status()).forMembers.recall).toBe(recall);
    if (state === "up") await catchUp(instance);
  }
});
