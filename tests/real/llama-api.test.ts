import { symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { temporaryDir } from "../local-model/support/local-models.ts";
import { cachedRuntime } from "./support/real-files.ts";

const root = path.resolve(import.meta.dirname, "../..");
const check = `
  import * as library from "node-llama-cpp";
  import type * as ours from ${JSON.stringify(path.join(root, "server/runtime/local-model/process/llama-api.ts"))};

  // Method parameters compare loosely, so every option we pass is also checked by name and by type.
  type Accepts<Theirs, Ours extends { [Key in keyof Ours]: Key extends keyof Theirs ? Theirs[Key] : never }> = Ours;
  type Settings<Options> = Options extends { customWrapperSettings?: infer Value } ? NonNullable<Value> : never;
  export type Options = [
    Accepts<library.LlamaOptions, ours.LlamaOptions>,
    Accepts<library.LlamaModelOptions, ours.ModelOptions>,
    Accepts<library.LlamaContextOptions, ours.ContextOptions>,
    Accepts<library.ResolveChatWrapperWithModelOptions, ours.ChatWrapperOptions>,
    Accepts<Settings<library.ResolveChatWrapperWithModelOptions>, Settings<ours.ChatWrapperOptions>>,
    Accepts<library.LLamaChatGenerateResponseOptions, Omit<ours.GenerateOptions, "grammar">>,
  ];

  declare const chat: library.LlamaChat;
  declare const wrapper: ReturnType<typeof library.resolveChatWrapper> & {};
  export const getLlama: ours.LlamaApi["getLlama"] = library.getLlama;
  export const chatWrapper: ours.ChatWrapper = wrapper;
  export const generate = (turns: ours.Turn[]): ReturnType<ours.Chat["generateResponse"]> => chat.generateResponse(turns);
`;

test("the types written for node-llama-cpp agree with the installed library's", async () => {
  const dir = await temporaryDir();
  await symlink(path.join(await cachedRuntime(), "node_modules"), path.join(dir, "node_modules"), "junction");
  await writeFile(path.join(dir, "check.mts"), check);
  const tsconfig = {
    extends: path.join(root, "tsconfig.json"),
    compilerOptions: { incremental: false, typeRoots: [path.join(root, "node_modules/@types")] },
    include: ["check.mts"],
  };
  await writeFile(path.join(dir, "tsconfig.json"), JSON.stringify(tsconfig));

  const { stdout, exitCode } = await execa({
    cwd: root,
    preferLocal: true,
    reject: false,
  })`tsc --project ${dir}`;
  expect(stdout).toBe("");
  expect(exitCode).toBe(0);
});
