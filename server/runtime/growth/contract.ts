// What a growth contract allows is decided here, and never by a model.
import type { FieldDiff } from "#contracts/agent-view.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { type GrowthContract, noGrowth, type TraitChange } from "#contracts/growth.ts";
import { because } from "#contracts/reasons.ts";
import type { Soul } from "#contracts/soul.ts";
import { growthFault } from "#contracts/soul-fields.ts";
import { type AgentSnapshot, type Clock, dayMs, fromNow, type Transaction } from "#platform";
import { measureChange } from "./measure-change.ts";

export const contractOf = ({ soul }: AgentSnapshot): GrowthContract => (soul as Soul).growth ?? noGrowth;

/** Returns the differences, if the changes are to the present text of traits that may drift, and go no further than they may. */
export function checkChanges(agent: AgentSnapshot, changes: TraitChange[]): FieldDiff[] {
  const fault = growthFault(agent.soul as Soul, changes);
  if (fault) throw new WayfolkError("GROWTH_REFUSED", because(fault));
  const { words } = contractOf(agent);
  const measured = changes.map(({ path, from, to }) => ({ path, ...measureChange(from, to) }));
  if (measured.reduce((sum, each) => sum + each.words, 0) > words) {
    throw new WayfolkError("GROWTH_REFUSED", because("growsTooFar", { words }));
  }
  return measured.map(({ path, pieces }) => ({ path, pieces }));
}

/** Throws while the last step is too recent for another. */
export async function requireRested(tx: Transaction, clock: Clock, agent: AgentSnapshot): Promise<void> {
  const { everyDays } = contractOf(agent);
  const recent = await tx.approval.count({
    where: {
      agentId: agent.id,
      action: "soul.grow",
      state: { in: ["approved", "committed"] },
      closedAt: { gt: fromNow(clock, -everyDays * dayMs) },
    },
  });
  if (recent > 0) throw new WayfolkError("GROWTH_REFUSED", because("growsTooSoon", { days: everyDays }));
}
