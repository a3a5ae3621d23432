import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { installRuntime, runtimeDirIn } from "../../../server/runtime/local-model/install-runtime.ts";
import { checkpointFiles, convertToGguf } from "./convert-to-gguf.ts";

export const cacheDir = path.resolve(import.meta.dirname, "../../../.cache/real");

const repository = "HuggingFaceTB/SmolLM2-135M-Instruct";
const llamaCppBuild = 9222;

/** The path of one of llama.cpp's programs, installed from conda-forge on first use. */
export async function llamaCppProgram(name: "llama-server" | "llama-quantize"): Promise<string> {
  const prefix = path.join(cacheDir, "llama.cpp");
  const program =
    process.platform === "win32"
      ? path.join(prefix, "Library", "bin", `${name}.exe`)
      : path.join(prefix, "bin", name);
  if (!existsSync(program)) {
    await execa`micromamba create --yes --prefix ${prefix} --channel conda-forge llama.cpp=${llamaCppBuild}`;
  }
  return program;
}

/** The path of the smallest real chat model as a GGUF file, downloaded and converted on first use. */
export async function smallestModel(): Promise<string> {
  const ggufPath = path.join(cacheDir, "SmolLM2-135M-Instruct-Q8_0.gguf");
  if (existsSync(ggufPath)) return ggufPath;

  const quantize = await llamaCppProgram("llama-quantize");
  await mkdir(cacheDir, { recursive: true });
  const workDir = await mkdtemp(path.join(cacheDir, "checkpoint-"));
  try {
    const hubUrl = process.env.HF_ENDPOINT || "https://huggingface.co";
    for (const file of checkpointFiles) {
      const response = await fetch(`${hubUrl}/${repository}/resolve/main/${file}`);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      await writeFile(path.join(workDir, file), await response.bytes());
    }
    const fullPath = path.join(workDir, "f32.gguf");
    const quantizedPath = path.join(workDir, "q8_0.gguf");
    await convertToGguf(workDir, "SmolLM2 135M Instruct", fullPath);
    await execa`${quantize} ${fullPath} ${quantizedPath} Q8_0`;
    await rename(quantizedPath, ggufPath);
    return ggufPath;
  } finally {
    await rm(workDir, { recursive: true, force: true });
  }
}

/** node-llama-cpp, installed by the product's own installer on first use. */
export async function cachedRuntime(): Promise<string> {
  const runtimeDir = runtimeDirIn(cacheDir);
  await installRuntime(runtimeDir, new AbortController().signal);
  return runtimeDir;
}

export async function linkRuntimeInto(dataDir: string): Promise<void> {
  const link = runtimeDirIn(dataDir);
  await mkdir(path.dirname(link), { recursive: true });
  await symlink(await cachedRuntime(), link, "junction");
}
