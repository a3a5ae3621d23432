import type { Account } from "#contracts/account.ts";
import { toFailure, WayfolkError } from "#contracts/errors.ts";
import { idSchema } from "#contracts/text.ts";
import { cardFormats, chatFormats, type ExportFormat } from "#contracts/transfer.ts";
import { requireAgent } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import { exportAgent } from "./cards/export-agent.ts";
import { exportChat } from "./chats/export-chat.ts";
import { exportLorebook } from "./lorebooks/export-lorebook.ts";

export interface ExportedFile {
  fileName: string;
  mediaType: string;
  content: AsyncIterable<string> | Iterable<Uint8Array>;
}

/** Exports the agent, lorebook or conversation that a handle or an id names. */
export async function exportItem(
  deps: RuntimeDeps,
  account: Account,
  handleOrId: string,
  format?: ExportFormat,
): Promise<ExportedFile> {
  const { db } = deps;
  const id = idSchema.safeParse(handleOrId).data;
  if (id && (await db.conversationAnchor.count({ where: { id, userId: account.id } }))) {
    return exportChat(deps, account, id, chooseFormat("A conversation", chatFormats, format));
  }
  if (id && (await db.lorebook.count({ where: { id, ownerId: account.id } }))) {
    chooseFormat("A lorebook", ["json"], format);
    return whole(await exportLorebook(deps, account, id));
  }
  await requireAgent(deps, account, handleOrId).catch((error) => {
    throw toFailure(error).code === "NOT_FOUND"
      ? new WayfolkError("NOT_FOUND", `No agent, lorebook or conversation is "${handleOrId}".`)
      : error;
  });
  return whole(await exportAgent(deps, account, handleOrId, chooseFormat("An agent", cardFormats, format)));
}

/** The first format is the default. */
function chooseFormat<Format extends ExportFormat>(
  subject: string,
  formats: readonly Format[],
  wanted?: ExportFormat,
): Format {
  const format = formats.find((known) => known === (wanted ?? known));
  if (!format) throw new WayfolkError("BAD_INPUT", `${subject} is exported as ${formats.join(" or ")}.`);
  return format;
}

function whole({ bytes, ...file }: { fileName: string; mediaType: string; bytes: Uint8Array }): ExportedFile {
  return { ...file, content: [bytes] };
}
