import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Language, proseWriter } from "./prose.ts";

/** It stands in the first message and in no other. */
export const rareWords = { en: "Quillfeather", zh: "琉璃盏" };

export interface ChatShape {
  messages: number;
  character?: string;
  language?: Language;
  seed?: string;
}

/** A chat as SillyTavern saves it, with short turns and long replies in turn: about 1.2 KB a message. */
export function writeChatFile(file: string, shape: ChatShape): Promise<void> {
  return pipeline(linesOf(shape), createWriteStream(file));
}

function* linesOf({ messages, character = "Mira", language = "en", seed = "chat" }: ChatShape) {
  const write = proseWriter(seed, language);
  yield JSON.stringify({ user_name: "User", character_name: character, chat_metadata: {} });
  for (let index = 0; index < messages; index++) {
    const is_user = (messages - index) % 2 === 0;
    const send_date = new Date(Date.UTC(2025, 0, 1, 0, index)).toISOString();
    const mes = (index === 0 ? `${rareWords[language]} ` : "") + (is_user ? write.turn() : write.reply());
    const line = { name: is_user ? "User" : character, is_user, is_system: false, send_date, mes, extra: {} };
    const swipes = { swipe_id: 0, swipes: [mes], swipe_info: [{ send_date, extra: {} }] };
    yield `\n${JSON.stringify(is_user ? line : { ...line, ...swipes })}`;
  }
}
