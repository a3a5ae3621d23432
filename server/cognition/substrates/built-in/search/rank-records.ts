import { searchTermsOf } from "../../../keywords.ts";
import type { Question } from "../../substrate.ts";
import type { CircleIndex } from "./circle-index.ts";

export function rankRecords(indexes: CircleIndex[], question: Question): string[] {
  const { exceptIds, exceptFrom } = question;
  const records = indexes.flatMap((index) => [...index.records.values()]);
  const scores = new Map<string, number>();
  for (const term of new Set(searchTermsOf(question.text))) {
    const holders = records.filter(({ terms }) => terms.has(term));
    for (const { entry, terms } of holders) {
      const isInView =
        entry.conversationId === exceptFrom?.conversationId && (entry.depth ?? -1) >= exceptFrom.depth;
      if (isInView || exceptIds.includes(entry.id)) continue;
      const gain = Math.log(1 + records.length / holders.length) / Math.sqrt(10 + terms.size);
      scores.set(entry.id, (scores.get(entry.id) ?? 0) + gain);
    }
  }
  return [...scores]
    .sort(([, one], [, other]) => other - one)
    .slice(0, question.limit)
    .map(([id]) => id);
}
