import type { Database } from "#platform";

export interface Query {
  tsquery: string;
  /** Runs of an unspaced script that are longer than the pairs in the index, and so need checking in the text. */
  phrases: string[];
  words: string[];
  /** The last word, while it is still being typed. */
  prefix: string | undefined;
}

const unspaced =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Mymr}\p{sc=Khmr}]/u;
export const isUnspaced = (text: string) => unspaced.test(text);

/** Postgres splits the query, with the functions that split the messages. Null when it holds no word. */
export async function parseQuery(db: Database, typed: string): Promise<Query | null> {
  const [split] = await db.$queryRaw<{ text: string; terms: string[] }[]>`
    SELECT search_words(${typed}) AS text, tsvector_to_array(search_terms(${typed})) AS terms`;
  if (!split?.terms.length) return null;
  const words = split.text.split(" ").filter(Boolean);
  const prefix = split.text.endsWith(" ") ? undefined : words.at(-1);
  const phrases = words.filter((word) => isUnspaced(word) && word.length > 2);
  // A pair implies its characters, which are the slowest terms to look up.
  const needed = split.terms.filter((term) => words.includes(term) || term.length > 1);
  // Terms hold letters and digits only, so quoting is enough.
  const tsquery = needed.map((term) => `'${term}'${term === prefix ? ":*" : ""}`).join(" & ");
  return { tsquery, phrases, words, prefix };
}
