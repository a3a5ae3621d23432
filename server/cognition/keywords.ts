import { stemmer } from "stemmer";
import { eng, zho } from "stopword";

const segmenter = new Intl.Segmenter("und", { granularity: "word" });
const stopWords = new Set([...eng, ...zho]);

/** The words that carry a text's meaning, as stems, in order. */
export function keywordsOf(text: string): string[] {
  return [...segmenter.segment(text.normalize("NFKC").toLowerCase())]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment.replace(/['’].*/, ""))
    .filter((word) => !stopWords.has(word))
    .map(stemmer);
}
