import type { Account } from "#contracts/account.ts";
import type { ChatFormat } from "#contracts/transfer.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { writeHeader } from "./header.ts";
import { openStoredChat, type StoredChat } from "./stored-chat.ts";
import { writeMarkdown } from "./write-markdown.ts";
import { writeRow } from "./write-row.ts";

/** The content is read from the database as it is consumed. */
export async function exportChat({ db }: RuntimeDeps, account: Account, id: string, format: ChatFormat) {
  const chat = await openStoredChat(db, account, id);
  const name = chat.header.own.title || chat.header.characterName;
  return format === "jsonl"
    ? {
        fileName: `${name}.jsonl`,
        mediaType: "application/jsonl; charset=utf-8",
        content: writeJsonLines(chat),
      }
    : {
        fileName: `${name}.md`,
        mediaType: "text/markdown; charset=utf-8",
        content: writeMarkdown(chat, name, account),
      };
}

async function* writeJsonLines({ header, rows }: StoredChat): AsyncGenerator<string> {
  // No break after the last line, where SillyTavern looks for the newest message.
  yield JSON.stringify(writeHeader(header));
  for await (const row of rows()) yield `\n${JSON.stringify(writeRow(row))}`;
}
