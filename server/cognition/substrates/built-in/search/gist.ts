import { keywordsOf } from "../../../keywords.ts";
import { asksSomething } from "./wording.ts";

const sentenceEnd = /(?<=[.!?]["”*]?\s|[。！？\n])/;
const maxCharacters = 600;
const enoughKeywords = 3;

/**
 * What a message is after. That is its last question if it has one, and otherwise all of it. Where that says too
 * little ("and where was that?"), what came before is added.
 */
export function gistOf({ text, context }: { text: string; context: string }): string {
  const sentences = text.slice(-4 * maxCharacters).split(sentenceEnd);
  const lastQuestion = sentences.findLastIndex(asksSomething);
  let gist = lastQuestion < 0 ? text : (sentences[lastQuestion] ?? "");
  const earlier = [
    ...`${context.slice(-maxCharacters)}\n`.split(sentenceEnd),
    ...sentences.slice(0, Math.max(0, lastQuestion)),
  ];
  while (earlier.length > 0 && keywordsOf(gist.slice(0, maxCharacters)).length < enoughKeywords)
    gist = earlier.pop() + gist;
  if (gist.length <= maxCharacters) return gist.trim();
  return `${gist.slice(0, maxCharacters / 2)} ${gist.slice(-maxCharacters / 2)}`.toWellFormed();
}
