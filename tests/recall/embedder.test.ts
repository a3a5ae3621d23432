import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { embeddingModels } from "#contracts/embedder.ts";
import { openBuiltInSubstrate } from "../../server/cognition/substrates/built-in/index.ts";
import { temporaryDir } from "../local-model/support/local-models.ts";
import { runSql } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { startInstance } from "../support/instance.ts";
import { openRememberer } from "./support/rememberer.ts";
import { installScriptedRuntime, startMirror, tokenizer } from "./support/scripted-embedder.ts";

const [first, second] = embeddingModels;
const retryMs = 5 * 60_000;

/** The instance answers questions, and a second substrate does the worker's part. */
async function start(embedder = "") {
  const mirror = await startMirror();
  const instance = await startInstance({ env: { WAYFOLK_EMBEDDER: embedder } });
  const worker = openBuiltInSubstrate(instance.wayfolk.platform);
  onTestFinished(() => worker.close().then(instance.close));
  await installScriptedRuntime(instance.config.dataDir);
  const { engine } = instance.wayfolk.cognition;
  const embedded = `SELECT text, model FROM memory_vectors JOIN memories ON id = "memoryId" WHERE vector IS NOT NULL`;
  return {
    instance,
    mirror,
    catchUp: () => worker.catchUp(new AbortController().signal),
    status: async () => (await engine.status()).embedder,
    vectors: () => runSql(instance.config.databaseUrl, embedded),
    async choose(embedderId: string) {
      const admin = await instance.signUp(`Admin ${randomUUID()}`, "admin");
      await engine.configure(admin.account.id, { embedder: embedderId });
    },
  };
}

test("the model is fetched once someone has memory on, and words serve until then", async () => {
  const { instance, mirror, catchUp, status } = await start();
  await catchUp();
  expect([await status(), mirror.requests]).toEqual([{ state: "off", cause: "unused" }, 0]);

  const mind = await openRememberer(instance);
  await mind.write(["Ilo has a kitten.", "Ilo sails a dinghy."]);
  const weights = Promise.withResolvers();
  mirror.weightsSent = weights.promise;
  const fetching = catchUp();
  await eventually(async () =>
    expect(await status()).toMatchObject({ state: "fetching", totalBytes: first.sizeBytes }),
  );
  expect([await mind.best("kitten"), await mind.recall("cat")]).toEqual(["Ilo has a kitten.", []]);

  weights.resolve();
  await fetching;
  expect(await status()).toEqual({ state: "ready", modelName: first.name });
  expect([await mind.best("cat"), await mind.best("boat")]).toEqual([
    "Ilo has a kitten.",
    "Ilo sails a dinghy.",
  ]);
  await mind.remember("Ilo plays the oboe.");
  expect(await mind.best("oboe")).toBe("Ilo plays the oboe.");
  expect(await status()).toEqual({ state: "embedding", modelName: first.name, done: 2, total: 3 });
});

test("nothing is embedded for a user who has turned memory off", async () => {
  const { instance, catchUp, status, vectors } = await start();
  const [on, off] = [await openRememberer(instance), await openRememberer(instance)];
  await on.remember("A kitten.");
  await off.remember("A dinghy.");
  await off.setConsent(false);
  await catchUp();
  expect(await vectors()).toMatchObject([{ text: "A kitten." }]);
  expect((await status()).state).toBe("ready");
  await off.setConsent(true);
  await catchUp();
  expect(await off.best("boat")).toBe("A dinghy.");
});

test("a vector is erased with the words that it was made from", async () => {
  const { instance, catchUp, vectors } = await start();
  const mind = await openRememberer(instance);
  const id = await mind.remember("A kitten.");
  await catchUp();
  expect(await mind.recall("cat")).toEqual(["A kitten."]);
  await mind.reword(id, "A dinghy.");
  expect([await vectors(), await mind.recall("cat")]).toEqual([[], []]);
  await catchUp();
  expect(await mind.recall("boat")).toEqual(["A dinghy."]);
  await mind.withdraw(id);
  await catchUp();
  expect(await vectors()).toEqual([]);
});

test("what was just said is embedded ahead of a long history", async () => {
  const { instance, catchUp, status } = await start();
  const mind = await openRememberer(instance);
  const history = Array.from({ length: 900 }, (_, index) => `Line ${index}`);
  await mind.talk(history, { at: "2020-01-01T00:00Z" });
  await mind.remember("A kitten.");
  await mind.talk(history, { at: "2021-01-01T00:00Z" });
  await catchUp();
  expect(await status()).toMatchObject({ state: "embedding", total: 1801 });
  expect(await mind.best("cat")).toBe("A kitten.");
});

test("the old model serves until a new one is fetched, and then every record is embedded again", async () => {
  const { instance, mirror, catchUp, status, vectors, choose } = await start();
  const mind = await openRememberer(instance);
  await mind.remember("A kitten.");
  await catchUp();
  mirror.refused = [second.repository];
  await choose(second.id);
  await catchUp();
  const failure = { code: "LOCAL_MODEL_DOWNLOAD_FAILED", detail: expect.stringContaining("403") };
  expect(await status()).toMatchObject({ state: "failed", modelName: second.name, failure });
  expect(await mind.best("cat")).toBe("A kitten.");

  mirror.refused = [];
  await catchUp();
  expect(await vectors()).toMatchObject([{ model: first.id }]);
  instance.clock.advance(retryMs);
  await catchUp();
  expect([await vectors(), await mind.best("cat")]).toMatchObject([[{ model: second.id }], "A kitten."]);
});

test("another model stands in for a default that the hub refuses", async () => {
  const { instance, mirror, catchUp, status } = await start();
  mirror.refused = [first.repository];
  await openRememberer(instance);
  await catchUp();
  expect(await status()).toEqual({ state: "ready", modelName: second.name });
});

test("a crash of the model leaves recall by words, and it is started again later", async () => {
  const { instance, catchUp, status } = await start();
  const mind = await openRememberer(instance);
  await mind.remember("A kitten.");
  await catchUp();
  const id = await mind.remember("A crash.");
  await catchUp();
  expect(await status()).toMatchObject({ state: "failed", failure: { code: "EMBEDDER_FAILED" } });
  expect(await mind.best("crash")).toBe("A crash.");

  await mind.reword(id, "A dinghy.");
  instance.clock.advance(retryMs);
  await catchUp();
  expect([(await status()).state, await mind.best("boat")]).toEqual(["ready", "A dinghy."]);
});

test("WAYFOLK_EMBEDDER names a folder, and a wrong one is reported", async () => {
  const folder = await temporaryDir();
  const { instance, mirror, catchUp, status } = await start(folder);
  const mind = await openRememberer(instance);
  await mind.remember("A kitten.");
  await catchUp();
  expect((await status()).failure.detail).toContain("must hold model.onnx and tokenizer.json");
  await writeFile(path.join(folder, "tokenizer.json"), tokenizer);
  await writeFile(path.join(folder, "model.onnx"), "");
  await catchUp();
  expect([await mind.best("cat"), mirror.requests]).toEqual(["A kitten.", 0]);
});

test("with WAYFOLK_EMBEDDER=none nothing is fetched", async () => {
  const { instance, mirror, catchUp, status } = await start("none");
  await (await openRememberer(instance)).remember("A kitten.");
  await catchUp();
  expect([await status(), mirror.requests]).toEqual([{ state: "off", cause: "setting" }, 0]);
});
