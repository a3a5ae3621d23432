import type { Account } from "#contracts/account.ts";
import type { SuggestRequest } from "#contracts/chat-requests.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import { inAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { startUnstoredGeneration } from "../generation/start-generation.ts";
import { acceptWorkflow } from "../workflows/workflows.ts";
import { refuseWhileWriting, requireAnchor } from "./anchors.ts";
import { readHistory } from "./read-history.ts";

/** Writes the user's next message for them to edit. It reuses the conversation's cached prompt, and stores nothing. */
export async function suggestLine(
  deps: RuntimeDeps,
  account: Account,
  { id: workflowId, conversationId, draft }: SuggestRequest,
  signal: AbortSignal,
): Promise<{ text: string }> {
  const { conversation, agent, leaf } = await inAccount(deps.db, account.id, async (tx) => {
    const conversation = await requireAnchor(tx, account.id, conversationId);
    await refuseWhileWriting(tx, conversationId);
    if (await tx.workflow.findUnique({ where: { id: workflowId } }))
      throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
    const { agentId, leafId } = conversation;
    await acceptWorkflow(tx, deps, { id: workflowId, userId: account.id, agentId }, "suggest");
    return {
      conversation,
      agent: await tx.agentSnapshot.findUniqueOrThrow({ where: { id: agentId } }),
      leaf: leafId ? await tx.message.findUnique({ where: { id: leafId } }) : null,
    };
  });
  const { reply, finished } = startUnstoredGeneration(deps, signal, {
    workflowId,
    account,
    agent,
    conversation,
    locale: conversation.locale as Locale,
    readHistory: (budgetTokens) => readHistory(deps, conversationId, leaf, null, budgetTokens),
    userDraft: draft,
  });
  await finished;
  const failure = reply.outcome?.failure;
  if (failure) throw new WayfolkError(failure.code, failure);
  return { text: reply.text };
}
