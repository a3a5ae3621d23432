import { createHash } from "node:crypto";
import { type Header, readHeader } from "./header.ts";
import type { ChatParts } from "./read-chat.ts";
import type { Row, Swipe } from "./row.ts";

/** What one pass over a chat learns, before anything is written. */
export interface Survey {
  header: Header;
  rows: number;
  /** The same for the same words from the same speakers, however the file was saved. */
  wordsHash: string;
  startedAt: Date | null;
  last: Swipe | undefined;
  /** The name that the user last wrote under. */
  userName: string;
  /** Who else speaks, in order of appearance. */
  characterNames: string[];
}

const mostCharacters = 50;

export async function surveyChat(parts: ChatParts): Promise<Survey> {
  let header = readHeader({});
  let rows = 0;
  let startedAt: Date | null = null;
  let last: Swipe | undefined;
  let userName = "";
  const characterNames = new Set<string>();
  const hash = createHash("sha256");
  for await (const part of parts) {
    if ("header" in part) {
      header = part.header;
      continue;
    }
    last = part.chosen;
    rows += 1;
    startedAt ??= last.sentAt;
    hash.update(JSON.stringify(wordsOf(part)));
    if (last.isUser) userName = last.name;
    else if (last.name && !last.hidden && characterNames.size < mostCharacters) characterNames.add(last.name);
  }
  // Otherwise the rows say who the chat is with.
  if (characterNames.size === 0) hash.update(header.characterName);
  const wordsHash = hash.update(header.note?.text ?? "").digest("hex");
  return {
    header,
    rows,
    wordsHash,
    startedAt,
    last,
    userName: userName || header.userName,
    characterNames: [...characterNames],
  };
}

function wordsOf({ swipes, chosen }: Row): unknown {
  return swipes.map((swipe) => {
    const { name, isUser, hidden, text, reasoning, after } = swipe;
    return [swipe === chosen, name, isUser, hidden, text, reasoning, after.map(wordsOf)];
  });
}
