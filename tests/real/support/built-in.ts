import type { LocalModelsDeps } from "../../../server/runtime/local-model/index.ts";
import { openLocalModels, temporaryDir } from "../../local-model/support/local-models.ts";
import { linkRuntimeInto, smallestModel } from "./real-files.ts";

/** The built-in runtime on real weights, in a data folder of its own. */
export async function openBuiltIn(deps: Partial<LocalModelsDeps> = {}) {
  const dataDir = await temporaryDir();
  await linkRuntimeInto(dataDir);
  const models = openLocalModels({ dataDir, ...deps });
  const model = await smallestModel();
  const loadedPid = async () => {
    const { loaded } = await models.status();
    if (!loaded) throw new Error("No model is loaded.");
    return loaded.pid;
  };
  return { dataDir, models, model, loadedPid };
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The prompt of a reply that goes on for hundreds of tokens. */
export const longStory = {
  messages: [{ role: "user" as const, content: "Write a very long story about a lighthouse keeper." }],
  temperature: 0,
};
