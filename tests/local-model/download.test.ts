import { randomBytes } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { LocalModels } from "../../server/runtime/local-model/index.ts";
import { answerWith, hangAfter, startFakeHub } from "./support/fake-hub.ts";
import { catalogModel, dataDirWithEmptyRuntime, endOfJob, openLocalModels } from "./support/local-models.ts";

const sizeBytes = 300_000;
const source = { kind: "catalog", id: "small" } as const;
const catalog = [catalogModel("small"), catalogModel("large")];

async function setUp() {
  const hub = await startFakeHub(randomBytes(sizeBytes));
  const dataDir = await dataDirWithEmptyRuntime();
  const modelsDir = path.join(dataDir, "local-model", "models");
  const open = () => openLocalModels({ dataDir, hubUrl: hub.url, catalog });

  async function expectDownloaded(models: LocalModels) {
    expect(await endOfJob(models)).toEqual({
      source,
      state: "done",
      model: "small",
      name: "Model small",
      contextTokens: 2048,
    });
    expect(await readdir(modelsDir)).toEqual(["small.gguf"]);
    expect((await readFile(path.join(modelsDir, "small.gguf"))).equals(hub.content)).toBe(true);
  }

  async function startAndHangAt(models: LocalModels, doneBytes: number) {
    hub.deliveries.push(hangAfter(doneBytes));
    await models.prepare(source);
    await expect
      .poll(async () => (await models.status()).job, { timeout: 10_000 })
      .toEqual({ source, state: "running", phase: "downloading", doneBytes, totalBytes: sizeBytes });
  }

  return { hub, dataDir, modelsDir, models: open(), open, expectDownloaded, startAndHangAt };
}

const entryOf = async (models: LocalModels) => (await models.status()).catalog[0];

test("a catalog model is downloaded once and then shown as ready", async () => {
  const { hub, models, expectDownloaded } = await setUp();
  expect(await entryOf(models)).toMatchObject({ state: "absent", downloadedBytes: 0 });
  await models.prepare(source);
  await expectDownloaded(models);
  expect(await entryOf(models)).toMatchObject({ state: "ready", downloadedBytes: sizeBytes });

  await models.prepare(source);
  await expectDownloaded(models);
  expect(hub.requestedOffsets).toEqual([0]);
});

test("two clicks at once make one download", async () => {
  const { hub, models, expectDownloaded } = await setUp();
  await Promise.all([models.prepare(source), models.prepare(source)]);
  await expectDownloaded(models);
  expect(hub.requestedOffsets).toEqual([0]);
});

test("HF_ENDPOINT names a mirror, which may serve the file without a redirect", async () => {
  const { hub, dataDir, expectDownloaded } = await setUp();
  hub.redirects = false;
  vi.stubEnv("HF_ENDPOINT", `${hub.url}/`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const models = openLocalModels({ dataDir, catalog });
  await models.prepare(source);
  await expectDownloaded(models);
});

test("a canceled download keeps its bytes and resumes from them", async () => {
  const { hub, models, expectDownloaded, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.cancel();
  expect((await models.status()).job).toBeNull();
  expect(await entryOf(models)).toMatchObject({ state: "partial", downloadedBytes: 100_000 });

  await models.prepare(source);
  await expectDownloaded(models);
  expect(hub.requestedOffsets).toEqual([0, 100_000]);
});

test("a download resumes after a restart", async () => {
  const { hub, models, open, expectDownloaded, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.close();

  const restarted = open();
  await restarted.prepare(source);
  await expectDownloaded(restarted);
  expect(hub.requestedOffsets).toEqual([0, 100_000]);
});

test("a connection may break more often than there are retries, while the download advances", async () => {
  const { hub, models, expectDownloaded } = await setUp();
  const breaks = [50_000, 100_000, 150_000, 200_000];
  hub.deliveries.push(...breaks.map(() => hangAfter(50_000)), answerWith(503));
  await models.prepare(source);
  for (const doneBytes of breaks) {
    await expect
      .poll(async () => (await models.status()).job, { timeout: 10_000 })
      .toMatchObject({ doneBytes });
    hub.breakConnections();
  }
  await expectDownloaded(models);
  expect(hub.requestedOffsets).toEqual([0, ...breaks, 200_000]);
});

test("a hub that keeps failing ends the job with its reason, and a retry resumes", async () => {
  const { hub, models, expectDownloaded, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.cancel();
  hub.deliveries.push(answerWith(503), answerWith(503), answerWith(503));
  await models.prepare(source);
  expect(await endOfJob(models)).toMatchObject({
    state: "failed",
    doneBytes: 100_000,
    failure: { code: "LOCAL_MODEL_DOWNLOAD_FAILED", detail: expect.stringContaining("503") },
  });

  await models.prepare(source);
  await expectDownloaded(models);
  expect(hub.requestedOffsets.at(-1)).toBe(100_000);
});

test("a mirror that ignores ranges starts the file over", async () => {
  const { hub, models, expectDownloaded, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.cancel();
  hub.honoursRanges = false;
  await models.prepare(source);
  await expectDownloaded(models);
});

test("a file that its publisher replaced is not resumed", async () => {
  const { hub, models, expectDownloaded, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.cancel();
  hub.content = randomBytes(sizeBytes);
  await models.prepare(source);
  await expectDownloaded(models);
  expect(hub.requestedOffsets).toEqual([0, 0]);
});

test.each([
  ["a wrong checksum", { sha256: "0".repeat(64) }, "LOCAL_MODEL_DOWNLOAD_FAILED", "did not match"],
  ["no checksum", { sha256: "none" }, "LOCAL_MODEL_DOWNLOAD_FAILED", "did not state"],
  ["a refusal", { status: 403 }, "LOCAL_MODEL_DOWNLOAD_FAILED", "answered 403"],
  ["a file larger than the disk", { sizeBytes: 2 ** 52 }, "DISK_FULL", "GB free"],
])("%s fails the job and leaves no file", async (_name, claims, code, detail) => {
  const { hub, models, modelsDir } = await setUp();
  hub.claims = claims;
  await models.prepare(source);
  expect(await endOfJob(models)).toMatchObject({
    state: "failed",
    failure: { code, detail: expect.stringContaining(detail) },
  });
  expect(await readdir(modelsDir)).toEqual([]);
});

test("choosing another model replaces the job and keeps the first one's bytes", async () => {
  const { models, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.prepare({ kind: "catalog", id: "large" });
  expect(await endOfJob(models)).toMatchObject({ state: "done", model: "large" });
  expect((await models.status()).catalog.map(({ state }) => state)).toEqual(["partial", "ready"]);
});

test("removing a model frees its file, whole or still arriving", async () => {
  const { models, modelsDir, expectDownloaded, startAndHangAt } = await setUp();
  await startAndHangAt(models, 100_000);
  await models.remove("small");
  expect(await readdir(modelsDir)).toEqual([]);

  await models.prepare(source);
  await expectDownloaded(models);
  await models.remove("small");
  expect(await readdir(modelsDir)).toEqual([]);
  expect((await models.status()).job).toBeNull();
});

test("an id outside the catalog is refused", async () => {
  const { models } = await setUp();
  await expect(models.prepare({ kind: "catalog", id: "other" })).rejects.toMatchObject({ code: "NOT_FOUND" });
  await expect(models.remove("../other")).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("a model that is not downloaded cannot be loaded", async () => {
  const { models } = await setUp();
  await expect(models.endpoint("small", 2048)).rejects.toMatchObject({
    code: "LOCAL_MODEL_LOAD_FAILED",
    detail: "Model small is not downloaded.",
  });
});
