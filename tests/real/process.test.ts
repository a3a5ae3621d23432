import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { runtimeDirIn } from "../../server/runtime/local-model/install-runtime.ts";
import { ask, complete } from "../local-model/support/complete.ts";
import { startFakeHub } from "../local-model/support/fake-hub.ts";
import {
  catalogModel,
  endOfJob,
  openLocalModels,
  temporaryDir,
} from "../local-model/support/local-models.ts";
import { isAlive, longStory, openBuiltIn } from "./support/built-in.ts";
import { smallestModel } from "./support/real-files.ts";

const capital = { ...ask("What is the capital of France?"), temperature: 0, max_tokens: 12 };
const patiently = { timeout: 20_000 };

test("one click on an empty data folder installs, downloads and answers", async () => {
  const hub = await startFakeHub(await readFile(await smallestModel()));
  const dataDir = await temporaryDir();
  const models = openLocalModels({ dataDir, hubUrl: hub.url, catalog: [catalogModel("small")] });
  await models.prepare({ kind: "catalog", id: "small" });
  expect(await endOfJob(models, 240_000)).toMatchObject({ state: "done", model: "small" });
  expect((await complete(await models.endpoint("small", 512), capital)).text).toContain("Paris");

  const builds = await readdir(path.join(runtimeDirIn(dataDir), "node_modules", "@node-llama-cpp"));
  if (!(await models.status()).loaded?.gpu) expect(builds).toHaveLength(1);

  await models.remove("small");
  expect((await models.status()).loaded).toBeNull();
});

test("callers at once share one process, which ends on close", async () => {
  const { models, model, loadedPid } = await openBuiltIn();
  const [first, second] = await Promise.all([models.endpoint(model, 512), models.endpoint(model, 512)]);
  expect(second).toEqual(first);
  const pid = await loadedPid();
  await models.close();
  expect(isAlive(pid)).toBe(false);
});

test("a second server process borrows the loaded model, and loads its own once that is gone", async () => {
  const { dataDir, models, model } = await openBuiltIn();
  const worker = openLocalModels({ dataDir });
  const lent = await models.endpoint(model, 512);

  expect(await worker.endpoint(model, 512)).toEqual(lent);
  expect((await worker.status()).loaded).toBeNull();

  await models.close();
  expect((await complete(await worker.endpoint(model, 512), capital)).text).toContain("Paris");
});

test("a crash cuts the reply, and the next call starts the model again", async () => {
  const { models, model, loadedPid } = await openBuiltIn();
  const endpoint = await models.endpoint(model, 512);
  const pid = await loadedPid();
  const onText = () => isAlive(pid) && process.kill(pid, "SIGKILL");
  await expect(complete(endpoint, longStory, { onText })).rejects.toThrow();

  expect((await complete(await models.endpoint(model, 512), capital)).text).toContain("Paris");
  expect(await loadedPid()).not.toBe(pid);
});

test("a swap waits for the reply in progress", async () => {
  const { models, model, loadedPid } = await openBuiltIn();
  const reply = complete(await models.endpoint(model, 512), { ...longStory, max_tokens: 250 });
  const pid = await loadedPid();
  const swapped = await models.endpoint(model, 1024);
  expect(await reply).toMatchObject({ finishReason: "length", completionTokens: 250 });
  expect(isAlive(pid)).toBe(false);
  expect((await models.status()).loaded).toMatchObject({ model, contextTokens: 1024 });
  expect((await complete(swapped, capital)).text).toContain("Paris");
});

test("giving up on a load leaves the model usable", async () => {
  const { models, model } = await openBuiltIn();
  await expect(models.endpoint(model, 512, AbortSignal.timeout(100))).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect((await complete(await models.endpoint(model, 512), capital)).text).toContain("Paris");
});

test("an idle model frees its memory, but never during a reply", async () => {
  const { models, model, loadedPid } = await openBuiltIn({ idleMs: 700 });
  const endpoint = await models.endpoint(model, 512);
  const pid = await loadedPid();
  expect(await complete(endpoint, { ...longStory, max_tokens: 250 })).toMatchObject({
    completionTokens: 250,
  });
  await expect.poll(() => isAlive(pid), patiently).toBe(false);
  expect((await models.status()).loaded).toBeNull();
});

test("weights that llama.cpp rejects give a typed error", async () => {
  const { dataDir, models, model } = await openBuiltIn();
  const cut = path.join(dataDir, "cut.gguf");
  await writeFile(cut, (await readFile(model)).subarray(0, (await stat(model)).size - 64));
  await expect(models.endpoint(cut, 512)).rejects.toMatchObject({
    code: "LOCAL_MODEL_LOAD_FAILED",
    detail: expect.stringContaining("file bounds"),
  });
});

test("the model's process ends when the server is killed", async () => {
  const { dataDir, model } = await openBuiltIn();
  const server = execa(
    process.execPath,
    [path.join(import.meta.dirname, "support", "hold-model.ts"), dataDir, model],
    {
      ipc: true,
      reject: false,
    },
  );
  onTestFinished(() => void server.kill("SIGKILL"));
  const pid = Number(await server.getOneMessage());
  expect(isAlive(pid)).toBe(true);
  server.kill("SIGKILL");
  await expect.poll(() => isAlive(pid), patiently).toBe(false);
});
