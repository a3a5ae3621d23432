import { stat } from "node:fs/promises";
import type { Account } from "#contracts/account.ts";
import { limits } from "#contracts/limits.ts";
import { fileTooLarge, type ImportedItem } from "#contracts/transfer.ts";
import type { RuntimeDeps } from "../deps.ts";
import { importChat } from "./chats/import-chat.ts";
import { isChatFile } from "./chats/read-chat.ts";
import { importCardOrLorebook } from "./import-card-or-lorebook.ts";

export interface ImportRequest {
  /** What the user calls the file, without its folder. */
  name: string;
  path: string;
  /** The agent that a chat or a lorebook goes to. */
  agentHandle?: string;
  /** Refuses what would reach other members: a lorebook for an agent that the user shares. */
  privately?: boolean;
  signal?: AbortSignal;
}

/** Imports a card, a lorebook or a chat, whichever the file's content shows it to be. */
export async function importFile(
  deps: RuntimeDeps,
  account: Account,
  request: ImportRequest,
): Promise<ImportedItem[]> {
  const { size } = await stat(request.path);
  if (size > limits.chatFileBytes) throw fileTooLarge();
  if (await isChatFile(request)) return [await importChat(deps, account, request)];
  return importCardOrLorebook(deps, account, request);
}
