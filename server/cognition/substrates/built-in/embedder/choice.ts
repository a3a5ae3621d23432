import { stat } from "node:fs/promises";
import path from "node:path";
import { type EmbeddingModel, embeddingModels } from "#contracts/embedder.ts";
import { hashJson, type Platform } from "#platform";
import { readEmbedderId } from "../../engine-settings.ts";

export type Choice = { id: string; name: string } & ({ folder: string } | { model: EmbeddingModel });

/** The folder in `WAYFOLK_EMBEDDER`, or else the admin's choice, or else the default. */
export async function readChoice(platform: Platform): Promise<Choice> {
  if (platform.config.embedder) return choiceOfFolder(path.resolve(platform.config.embedder));
  const chosenId = await readEmbedderId(platform);
  const model = embeddingModels.find(({ id }) => id === chosenId) ?? embeddingModels[0];
  return { id: model.id, name: model.name, model };
}

/** A model that is replaced in its folder is another choice. */
async function choiceOfFolder(folder: string): Promise<Choice> {
  const versions = await Array.fromAsync(["model.onnx", "onnx/model.onnx"], (file) =>
    stat(path.join(folder, file)).then(
      ({ size, mtimeMs }) => [size, mtimeMs],
      () => null,
    ),
  );
  return { id: `folder-${hashJson(versions).slice(0, 16)}`, name: path.basename(folder), folder };
}
