import { writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "vitest";
import { encodeGguf, type MetadataValue } from "./support/encode-gguf.ts";
import { dataDirWithEmptyRuntime, endOfJob, openLocalModels } from "./support/local-models.ts";

const tensors = ["first", "second"].map((name) => ({ name, shape: [64], values: new Float32Array(64) }));
const llama = { "general.architecture": "llama", "llama.context_length": 131_072 };
const ggufWith = (metadata: Record<string, MetadataValue>) => encodeGguf(metadata, tensors);

async function setUp(content: Buffer | string) {
  const dataDir = await dataDirWithEmptyRuntime();
  const file = path.join(dataDir, "我的 model.gguf");
  await writeFile(file, content);
  return { file, models: openLocalModels({ dataDir }) };
}

test("a GGUF file gives its own name and a context that fits in memory", async () => {
  const { file, models } = await setUp(ggufWith({ ...llama, "general.name": "Harbour 7B" }));
  await models.prepare({ kind: "file", path: file });
  expect(await endOfJob(models)).toMatchObject({
    state: "done",
    model: file,
    name: "Harbour 7B",
    contextTokens: 8192,
  });
});

test("a quoted path works, and a nameless model with a short context keeps its file's name and that context", async () => {
  const { file, models } = await setUp(ggufWith({ ...llama, "llama.context_length": 2048 }));
  await models.prepare({ kind: "file", path: `"${file}"` });
  expect(await endOfJob(models)).toMatchObject({ model: file, name: "我的 model", contextTokens: 2048 });
});

test.each([
  ["an empty file", ""],
  ["a saved web page", "<!doctype html><title>Sign in</title>"],
  ["a vision projector", ggufWith({ "general.architecture": "clip" })],
  ["an embedding model", ggufWith({ ...llama, "llama.attention.causal": false })],
  ["a file cut inside its header", ggufWith(llama).subarray(0, 40)],
  ["a file cut inside its weights", ggufWith(llama).subarray(0, -300)],
])("%s is refused at once", async (_name, content) => {
  const { file, models } = await setUp(content);
  await expect(models.prepare({ kind: "file", path: file })).rejects.toMatchObject({
    code: "LOCAL_MODEL_BAD_FILE",
  });
  expect((await models.status()).job).toBeNull();
});

test("a missing file, a folder and a relative path are refused at once", async () => {
  const { file, models } = await setUp(ggufWith(llama));
  for (const typed of [`${file}.missing`, path.dirname(file), path.basename(file)]) {
    await expect(models.prepare({ kind: "file", path: typed })).rejects.toMatchObject({
      code: "LOCAL_MODEL_BAD_FILE",
    });
  }
});

test("a process that cannot load its model reports why", async () => {
  const { file, models } = await setUp(ggufWith(llama));
  await expect(models.endpoint(file, 2048)).rejects.toMatchObject({
    code: "LOCAL_MODEL_LOAD_FAILED",
    detail: expect.stringContaining("node-llama-cpp"),
  });
  expect((await models.status()).loaded).toBeNull();
});
