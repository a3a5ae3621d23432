import { groundsOf, type MemoryRecord } from "#cognition";
import { WayfolkError } from "#contracts/errors.ts";
import type { TraitChange } from "#contracts/growth.ts";
import { because } from "#contracts/reasons.ts";
import type { ProposedChange } from "../brain/apml/review.ts";
import type { Reading } from "./ask-review.ts";

function rewrite(text: string, { add, drop }: ProposedChange): string {
  if (!text.includes(drop)) throw new WayfolkError("GROWTH_REFUSED", because("traitMoved"));
  if (drop) return text.replace(drop, () => add).trim();
  if (text.includes(add)) return text;
  // Chinese and Japanese put no space after a full stop.
  return text + (/(^|[\s。！？])$/.test(text) ? "" : " ") + add;
}

/** What a review's changes make of the traits, and the records that this derives from. */
export function draftGrowth({ soul, evidence }: Reading, pathPrefix: string, proposed: ProposedChange[]) {
  const changes: TraitChange[] = [];
  const sources = new Set<MemoryRecord>();
  for (const change of proposed) {
    const cited = change.evidence.flatMap((number) => evidence[number - 1] ?? []);
    if (cited.length < change.evidence.length)
      throw new WayfolkError("GROWTH_REFUSED", because("notEvidence"));
    const from = soul[change.trait];
    const to = rewrite(from, change);
    if (to === from) continue;
    changes.push({ path: pathPrefix + change.trait, from, to });
    // A model's citations can be wrong, and the request must fall with the record whose words it uses.
    for (const record of [...cited, ...groundsOf(change.add, evidence, [soul.name]).slice(0, 2)])
      sources.add(record);
  }
  return { changes, sources: [...sources] };
}
