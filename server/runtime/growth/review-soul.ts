import { v7 as newId } from "uuid";
import type { MemoryRecord } from "#cognition";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { ReviewOutcome } from "#contracts/growth.ts";
import { inLocale, type Locale } from "#contracts/locale.ts";
import { because } from "#contracts/reasons.ts";
import type { Soul, SoulText } from "#contracts/soul.ts";
import { type AgentSnapshot, hashJson, inAccount, recordAudit } from "#platform";
import { readUnanswered } from "../actions/approvals.ts";
import { requestAction } from "../actions/request-action.ts";
import { requireEditable } from "../agents/agents.ts";
import type { ProposedChange } from "../brain/apml/review.ts";
import { countTurnTokens } from "../brain/count-tokens.ts";
import type { RuntimeDeps } from "../deps.ts";
import { resolveBrain } from "../models/resolve-brain.ts";
import { askReview, type Reading } from "./ask-review.ts";
import { contractOf, requireRested } from "./contract.ts";
import { draftGrowth } from "./draft-growth.ts";
import { readEvidence } from "./evidence.ts";
import { noteReview } from "./schedule.ts";

// Of the model's context.
const evidenceShare = 0.3;

export interface ReviewRequest {
  agentId: string;
  /** A Soul that has a translation in this language grows in that translation. */
  locale: Locale;
  /** The review is skipped if it would read just these records again. */
  evidenceHash?: string | null;
}

interface Review extends Reading {
  /** Its workflow's id. */
  id: string;
  account: Account;
  agent: AgentSnapshot;
  pathPrefix: string;
}

/** Has the owner's model read the Soul beside its memories. A change within the contract goes to the owner's inbox. */
export async function reviewSoul(
  deps: RuntimeDeps,
  account: Account,
  { agentId, locale, evidenceHash: lastHash }: ReviewRequest,
  signal: AbortSignal,
): Promise<ReviewOutcome> {
  const { db, clock } = deps;
  const agent = await requireEditable(deps, account, agentId);
  const contract = contractOf(agent);
  if (contract.traits.length === 0) throw new WayfolkError("GROWTH_REFUSED", because("growthOff"));
  await requireRested(db, clock, agent);
  const { waiting } = await readUnanswered(deps, db, { userId: account.id, agentId, action: "soul.grow" });
  if (waiting.length > 0) return "proposed";

  const records = await readEvidence(deps, agent);
  const evidenceHash = hashJson(records.map(({ id }) => id));
  if (records.length === 0 || evidenceHash === lastHash) return "noEvidence";
  const route = await resolveBrain(deps, account, agentId, null, "background");
  const whole = agent.soul as Soul;
  const review: Review = {
    id: newId(),
    account,
    agent,
    contract,
    soul: inLocale<SoulText>(whole, locale),
    pathPrefix: whole.translations?.[locale] ? `${locale}.` : "",
    evidence: firstWithin(records, route.contextTokens * evidenceShare),
  };
  const errand = { id: review.id, request: "review", userId: account.id, agentId } as const;
  const event = await askReview(deps, errand, route, review, signal);

  await noteReview(deps, agentId, evidenceHash, contract.everyDays);
  const verdict = event.type === "review" ? await propose(deps, review, event.changes) : event;
  await inAccount(db, account.id, (tx) =>
    recordAudit(tx, clock, account.id, {
      category: "action",
      type: `review.${verdict.type}`,
      causeId: review.id,
      payload: { agentId, read: review.evidence.map(({ id }) => id), reason: verdict.reason },
    }),
  );
  return verdict.type;
}

function firstWithin(records: MemoryRecord[], budgetTokens: number): MemoryRecord[] {
  let tokens = 0;
  return records.filter(({ text }, index) => {
    tokens += countTurnTokens(text);
    return index === 0 || tokens <= budgetTokens;
  });
}

async function propose(
  deps: RuntimeDeps,
  review: Review,
  proposed: ProposedChange[],
): Promise<{ type: ReviewOutcome; reason?: string }> {
  const { id: causeId, account, agent, evidence } = review;
  try {
    const { changes, sources } = draftGrowth(review, review.pathPrefix, proposed);
    if (changes.length === 0) return { type: "unchanged" };
    // Words that went while the model was reading them may be anywhere in its answer.
    const present = await deps.cognition.read(
      deps.db,
      evidence.map(({ id }) => id),
    );
    if (present.some(({ awake, text }, index) => !awake || text !== evidence[index]?.text)) {
      throw new WayfolkError("MEMORY_WITHDRAWN");
    }
    const evidenceIds = sources.map(({ id }) => id);
    const input = { agentId: agent.id, changes, evidenceIds, fromPrivate: !agent.shared };
    await requestAction(
      deps,
      { account, principal: { type: "agent", id: agent.id } },
      { id: newId(), action: "soul.grow", input, causeId },
      sources.map(({ userId }) => userId),
    );
    return { type: "proposed" };
  } catch (error) {
    if (!(error instanceof WayfolkError)) throw error;
    return { type: "rejected", reason: error.reason?.key ?? error.code };
  }
}
