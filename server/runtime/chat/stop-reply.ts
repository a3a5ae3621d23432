import type { ChatState } from "#contracts/conversation.ts";
import type { RuntimeDeps } from "../deps.ts";
import { stoppedByUser } from "../generation/generations.ts";
import { requireMessage } from "./anchors.ts";
import { recoverWorkflows } from "./recover-workflows.ts";
import { readState } from "./views.ts";

/** Stops a reply and keeps its text. Stopping one that has ended does nothing. */
export async function stopReply(deps: RuntimeDeps, userId: string, messageId: string): Promise<ChatState> {
  const { db, generations } = deps;
  const { message, anchor } = await requireMessage(db, userId, messageId);
  const generation = generations.writing(userId, messageId);
  if (generation) {
    generation.controller.abort(stoppedByUser);
    await generation.finished;
  } else if (message.status === "streaming" && message.workflowId) {
    // Another process is writing it, and will see this on its next beat, unless it has died.
    await db.workflow.updateMany({ where: { id: message.workflowId }, data: { stopRequested: true } });
    await recoverWorkflows(deps);
  }
  return readState(db, userId, [anchor.id], [messageId]);
}
