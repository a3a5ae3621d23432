import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { growthTraits } from "#contracts/growth.ts";
import { because } from "#contracts/reasons.ts";
import { idSchema, textSchema } from "#contracts/text.ts";
import { requireEditable } from "../../agents/agents.ts";
import { refreshAgent } from "../../agents/sync-realm.ts";
import { checkChanges, requireRested } from "../../growth/contract.ts";
import { mostEvidence, requireEvidence } from "../../growth/evidence.ts";
import { defineAction } from "../action.ts";

const changeSchema = z.strictObject({ path: textSchema.max(40), from: textSchema, to: textSchema });

export const soulGrow = defineAction({
  name: "soul.grow",
  description: "Changes traits of an agent's Soul within its growth contract, as a new version.",
  input: z.strictObject({
    agentId: idSchema,
    changes: z.array(changeSchema).min(1).max(growthTraits.length),
    evidenceIds: z.array(idSchema).min(1).max(mostEvidence),
    /** Realm checks it once more, because the agent may be shared while the commit waits. */
    fromPrivate: z.boolean(),
  }),
  output: z.object({ version: z.int() }),
  sensitivity: "high",

  async preview(deps, tx, account, { agentId, changes, evidenceIds, fromPrivate }) {
    const agent = await requireEditable({ db: tx }, account, agentId);
    if (fromPrivate && agent.shared) throw new WayfolkError("GROWTH_REFUSED", because("privateEvidence"));
    const diffs = checkChanges(agent, changes);
    await requireRested(tx, deps.clock, agent);
    await requireEvidence(deps, tx, agent, { evidenceIds, fromPrivate });
    return {
      agentId,
      card: { type: "growSoul", diffs },
      sourceIds: evidenceIds,
      effect: { agentId, changes },
    };
  },

  async commit(deps, { account, idempotencyKey }, { agentId, changes, fromPrivate }) {
    const actor = { userId: account.id, isAdmin: account.role === "admin" };
    const grown = await deps.realm.growSoul({ actor, idempotencyKey }, { agentId, changes, fromPrivate });
    await refreshAgent(deps, agentId);
    return grown;
  },
});
