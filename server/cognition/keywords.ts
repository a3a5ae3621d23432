import { stemmer } from "stemmer";
import { eng, zho } from "stopword";
import { plainForms } from "./irregular-words.ts";

const segmenter = new Intl.Segmenter("und", { granularity: "word" });
// The lists lack these, which are rare in statements and so would weigh heavily in a question.
const questionWords =
  "when why whom whose does its hers ours having 什么 哪个 哪里 哪儿 怎么 怎么样 多少 那个 这个 我的 你的 他的 她的";
const stopWords = new Set([...eng, ...zho, ...questionWords.split(" ")]);

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
// The segmenter is slow, and slower the longer its input, so it gets only short runs of scripts without spaces.
const runs = new RegExp(
  String.raw`(?<unspaced>[${unspaced}ー]{1,200})|\d+(?:\.\d+)?|(?:(?![${unspaced}])[\p{L}\p{M}'’]){1,40}`,
  "gu",
);
const stems = new Map<string, string>();
const maxStems = 50_000;

/** The words that carry a text's meaning, as stems, in order. Numbers are among them. */
export function keywordsOf(text: string): string[] {
  return runsOf(text).flatMap(keywordsOfRun);
}

/** What a text is searched by: its keywords, and pairs of characters where a dictionary may cut a name wrongly. */
export function searchTermsOf(text: string): string[] {
  return runsOf(text).flatMap((run) =>
    run.groups?.unspaced ? [...keywordsOfRun(run), ...pairsOf(run[0])] : keywordsOfRun(run),
  );
}

function runsOf(text: string): RegExpExecArray[] {
  return [...text.normalize("NFKC").toLowerCase().matchAll(runs)];
}

function keywordsOfRun(run: RegExpExecArray): string[] {
  if (run.groups?.unspaced)
    return Array.from(segmenter.segment(run[0]), ({ segment }) => segment).filter(
      (word) => !stopWords.has(word),
    );
  const stem = stems.get(run[0]) ?? learnStem(run[0]);
  return stem ? [stem] : [];
}

/** Empty for a stop word. */
function learnStem(slice: string): string {
  // A slice of a string would keep the whole text alive.
  const written = structuredClone(slice);
  const word = written
    .replace(/^['’]+/, "")
    .replace(/^won['’]t$/, "will")
    .replace(/['’].*/, "");
  const stem = stopWords.has(word) ? "" : stemmer(plainForms.get(word) ?? word);
  if (stems.size >= maxStems) stems.clear();
  stems.set(written, stem);
  return stem;
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((character, index) => `${characters[index]}${character}`);
}
