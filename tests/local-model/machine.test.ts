import { readdir } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { binaryPackages } from "../../server/runtime/local-model/binary-packages.ts";
import { startFakeHub } from "./support/fake-hub.ts";
import { catalogModel, endOfJob, openLocalModels, temporaryDir } from "./support/local-models.ts";

// What machines sold with 2, 4, 8, 16, 24, 32 and 128 GB report.
test.each([
  [1.9, "qwen3-1.7b"],
  [3.8, "qwen3-1.7b"],
  [7.6, "gemma-4-e2b"],
  [13.9, "gemma-4-e4b"],
  [23.4, "gemma-4-e4b"],
  [31.1, "gemma-4-26b-a4b"],
  [128, "gemma-4-26b-a4b"],
])("a machine with %d GiB is recommended %s", async (gibibytes, id) => {
  const models = openLocalModels({ dataDir: await temporaryDir(), memoryBytes: gibibytes * 2 ** 30 });
  const { catalog } = await models.status();
  expect(catalog.filter(({ recommended }) => recommended).map((entry) => entry.id)).toEqual([id]);
});

test.each([
  ["linux", "x64", [], ["linux-x64"]],
  [
    "linux",
    "x64",
    ["cuda", "vulkan"],
    ["linux-x64", "linux-x64-cuda", "linux-x64-cuda-ext", "linux-x64-vulkan"],
  ],
  ["win32", "x64", ["vulkan"], ["win-x64", "win-x64-vulkan"]],
  ["linux", "arm64", ["cuda"], ["linux-arm64"]],
  ["darwin", "arm64", ["metal"], ["mac-arm64-metal"]],
  ["freebsd", "x64", [], []],
])("%s on %s with the GPUs %j gets only the builds %j", (platform, arch, gpus, builds) => {
  expect(binaryPackages({ platform, arch }, gpus)).toEqual(builds.map((build) => `@node-llama-cpp/${build}`));
});

test("a registry without the runtime fails the job and leaves no half-made install", {
  timeout: 60_000,
}, async () => {
  const dataDir = await temporaryDir();
  const emptyRegistry = await startFakeHub(Buffer.alloc(0));
  vi.stubEnv("npm_config_registry", emptyRegistry.url);
  vi.stubEnv("npm_config_cache", path.join(dataDir, "npm-cache"));
  onTestFinished(() => void vi.unstubAllEnvs());

  const models = openLocalModels({ dataDir, hubUrl: emptyRegistry.url, catalog: [catalogModel("small")] });
  await models.prepare({ kind: "catalog", id: "small" });
  expect(await endOfJob(models, 50_000)).toMatchObject({
    state: "failed",
    phase: "installing",
    failure: { code: "LOCAL_MODEL_INSTALL_FAILED", detail: expect.stringContaining("404") },
  });
  expect(await readdir(path.join(dataDir, "local-model", "runtime"))).toEqual([]);
});
