import type { LoreCause } from "#contracts/lore.ts";
import type { Rule } from "./compile-book.ts";

/** An entry that has passed its gates. */
export interface Candidate {
  rule: Rule;
  cause: LoreCause;
}

interface Contest {
  /** The entry that each group already has in the prompt. */
  taken: Map<string, Rule>;
  score(rule: Rule): number;
  random(): number;
}

/** Leaves one entry in each group. Returns the others, each with the group that it lost and to whom. */
export function settleGroups(candidates: Candidate[], contest: Contest) {
  const losers = new Map<Rule, { group: string; winner: Rule }>();
  const memberships = candidates.flatMap((candidate) =>
    candidate.rule.entry.groups.map((group) => ({ group, candidate })),
  );
  const groups = Map.groupBy(memberships, ({ group }) => group);
  // Groups that are taken go first, so that an entry which must lose one of them wins no other.
  const isOpen = (group: string) => Number(!contest.taken.has(group));
  for (const [group, all] of [...groups].sort(([a], [b]) => isOpen(a) - isOpen(b))) {
    const members = all.map(({ candidate }) => candidate).filter(({ rule }) => !losers.has(rule));
    const winner = contest.taken.get(group) ?? chooseWinner(members, contest);
    for (const { rule, cause } of members) {
      if (winner && rule !== winner && cause.type !== "sticky") losers.set(rule, { group, winner });
    }
  }
  return losers;
}

function chooseWinner(members: Candidate[], { score, random }: Contest): Rule | undefined {
  const sticky = members.find(({ cause }) => cause.type === "sticky");
  if (sticky || members.length <= 1) return (sticky ?? members[0])?.rule;

  const bestScore = members.reduce((best, { rule }) => Math.max(best, score(rule)), 0);
  const rules = members
    .map(({ rule }) => rule)
    .filter((rule) => !rule.entry.groupScoring || score(rule) === bestScore);
  const overriding = rules.filter(({ entry }) => entry.groupOverride);
  if (overriding.length > 0) return overriding.toSorted((a, b) => b.entry.order - a.entry.order)[0];

  let draw = random() * rules.reduce((sum, { entry }) => sum + entry.groupWeight, 0);
  for (const rule of rules) {
    draw -= rule.entry.groupWeight;
    if (draw < 0) return rule;
  }
  return rules[0];
}
