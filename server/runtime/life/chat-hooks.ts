import { announce, type Transaction } from "#platform";
import type { SidecarEvent } from "../brain/apml/sidecar.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { TurnPrompt } from "../generation/prepare-prompts.ts";
import type { TurnPlan } from "../generation/turn-plan.ts";
import { withoutFailing } from "../memory/without-failing.ts";
import { hookFor, keepRejected } from "./hooks/admit-hook.ts";
import { announceLife } from "./journal.ts";
import { openLife } from "./lives.ts";
import { performActs } from "./perform-acts.ts";
import { readSituation } from "./situation.ts";
import { noSources } from "./sources.ts";

/**
 * Sets, moves and cancels the hooks that a reply's sidecar asked for, whether or not Life is on, so that the chat can
 * say what will come of them. The caller holds the account's lock.
 */
export async function keepChatHooks(
  deps: RuntimeDeps,
  tx: Transaction,
  { account, agent, store, workflowId }: TurnPlan,
  prompt: TurnPrompt | undefined,
  sidecars: SidecarEvent[],
): Promise<void> {
  const acts = sidecars.filter((event) => event.type === "act");
  const unreadable = sidecars.some((event) => event.type === "rejected" && event.heldHook);
  if (!store || !prompt?.mayPlan || !(acts.length > 0 || unreadable)) return;
  const { id: replyId, conversationId } = store.message;
  await withoutFailing(deps, tx, async () => {
    const now = deps.clock.now();
    const life = await openLife(tx, now, { userId: account.id, agentId: agent.id, scope: "relationship" });
    const situation = await readSituation(tx, now, life.id, conversationId);
    if (!situation.conversation) return;
    const done = await performActs(
      deps,
      tx,
      { ...prompt, situation, track: "chat", workflowId, why: "", replyId },
      acts,
    );
    if (unreadable || done < acts.length) {
      const nothing = {
        trigger: { type: "chatEnded" },
        reason: "",
        asked: false,
        sources: noSources,
      } as const;
      const hook = hookFor(situation, {
        ...nothing,
        origin: "chat",
        conversationId,
        personaId: null,
        replyId,
      });
      await keepRejected(deps, tx, hook, "unreadable", workflowId);
    }
    await showHooksUnder(deps, tx, account.id, replyId);
    await announceLife(tx, deps.clock, life);
  });
}

export async function showHooksUnder(
  { clock }: RuntimeDeps,
  tx: Transaction,
  userId: string,
  replyId: string,
) {
  const marked = await tx.$executeRaw`
    UPDATE messages SET "hasHooks" = true, revision = revision + 1
    WHERE id = ${replyId}::uuid AND EXISTS (
      SELECT FROM hooks WHERE "replyId" = ${replyId}::uuid OR "undoneBy" <> '{}' AND "undoneBy" @> ARRAY[${replyId}::uuid]
    )`;
  if (marked > 0) await announce(tx, clock, userId, [{ subject: "message", subjectId: replyId }]);
}
