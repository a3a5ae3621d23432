import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { gguf } from "@huggingface/gguf";
import { type Detail, WayfolkError } from "#contracts/errors.ts";
import type { PreparedLocalModel } from "#contracts/local-model.ts";
import { because } from "#contracts/reasons.ts";
import { toWayfolkError } from "#platform";

// A model's full trained context can need more memory than its weights.
const defaultContextTokens = 8192;

/** Checks from its header that the file a user named is a text-generating GGUF model. */
export async function inspectGguf(typedPath: string): Promise<PreparedLocalModel> {
  // Windows' "Copy as path" adds quotes, and no shell is here to expand the tilde.
  const file = typedPath.replace(/^"(.*)"$/, "$1").replace(/^~(?=[\\/])/, homedir);
  if (!path.isAbsolute(file)) throw badFile(because("needsFullPath"));

  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw badFile(because("notAFile", { file }));
    const header = await gguf(file, { allowLocalFile: true });
    const metadata = new Map<string, unknown>(Object.entries(header.metadata));

    const architecture = metadata.get("general.architecture");
    const trainedTokens = Number(metadata.get(`${architecture}.context_length`));
    const isEncoder = metadata.get(`${architecture}.attention.causal`) === false;
    if (!(trainedTokens > 0) || isEncoder) throw badFile(because("writesNoText"));

    const lastTensor = header.tensorInfos.at(-1);
    if (lastTensor && header.tensorDataOffset + lastTensor.offset >= stats.size) {
      throw badFile(because("fileCutShort"));
    }

    const name = metadata.get("general.name");
    return {
      model: path.normalize(file),
      name: typeof name === "string" && name.trim() ? name.trim() : path.basename(file, ".gguf"),
      contextTokens: Math.min(trainedTokens, defaultContextTokens),
    };
  } catch (error) {
    throw toWayfolkError(error, "LOCAL_MODEL_BAD_FILE");
  }
}

function badFile(detail: Detail): WayfolkError {
  return new WayfolkError("LOCAL_MODEL_BAD_FILE", detail);
}
