// How records and questions are put to Hindsight.
import { keywordsOf } from "../../keywords.ts";
import type { Entry, Question } from "../substrate.ts";
import type { HindsightDocument } from "./client.ts";

/** Hindsight refuses a text with nothing else. */
export const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);

/** Hindsight's word search splits only at spaces, so words written without them are given to it spelt out. */
function unspacedWordsOf(text: string): string {
  const runs = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu) ?? [];
  return [...new Set(runs.flatMap(keywordsOf))].join(" ");
}

export function documentOf({ id, text, speakerName, at, days }: Entry): HindsightDocument {
  const year = at.getUTCFullYear();
  return {
    document_id: id,
    content: speakerName ? `${speakerName}: ${text}` : text,
    context: [unspacedWordsOf(text), ...days].join(" ").trim(),
    // An imported chat can carry any date, and Hindsight refuses the first and the last year.
    timestamp: year > 1 && year < 9999 ? at.toISOString() : "unset",
    // Only a tag can keep a document out of a search.
    tags: [id],
  };
}

/** Hindsight reads the first 500 tokens of a query, but a long message often ends with its point. */
const endLength = 150;
/** A question with fewer keywords leans on what was said before it. */
const selfSufficientKeywords = 2;

function endsOf(text: string): string {
  if (text.length <= 4 * endLength) return text;
  return `${text.slice(-2 * endLength)}\n${text.slice(0, endLength)}`;
}

export function queryOf({ text, context }: Question): string {
  const said = endsOf(text);
  const leans = keywordsOf(said).length < selfSufficientKeywords;
  const query = leans ? `${said}\n${context.slice(-2 * endLength)}` : said;
  return `${unspacedWordsOf(query)} ${query}`.trim().toWellFormed();
}
