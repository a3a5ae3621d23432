import { inAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { rememberMessage } from "../memory/remember-message.ts";
import { withoutFailing } from "../memory/without-failing.ts";
import { endWorkflow, interruption } from "../workflows/workflows.ts";
import { endMessage } from "./reply-store.ts";

/**
 * Marks as interrupted every reply whose process has died, and keeps the text that it had saved. A process is
 * dead once its lease has run out or, sooner, once Postgres has no connection from it.
 */
export async function recoverWorkflows(deps: RuntimeDeps): Promise<void> {
  const { db, clock } = deps;
  const orphans = await db.$queryRaw<{ id: string; userId: string; leaseUntil: Date }[]>`
    SELECT id, "userId", "leaseUntil" FROM workflows
    WHERE "leaseUntil" IS NOT NULL AND (
      "leaseUntil" < ${clock.now()}::timestamptz
      OR NOT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = "leaseOwner")
    )`;
  for (const { id, userId, leaseUntil } of orphans) {
    await inAccount(db, userId, async (tx) => {
      // A lease that has moved meanwhile was renewed or ended by someone alive.
      const workflow = await tx.workflow.findUnique({ where: { id, leaseUntil } });
      if (!workflow) return;
      await endWorkflow(tx, deps, workflow, interruption);
      const message =
        workflow.messageId && (await tx.message.findUnique({ where: { id: workflow.messageId } }));
      if (!message) return;
      const writer = {
        workflowId: id,
        userId,
        conversationId: message.conversationId,
        messageId: message.id,
      };
      await endMessage(tx, clock, writer, interruption, { text: message.text });
      await withoutFailing(deps, tx, () => rememberMessage(deps, tx, message.id));
    });
  }
}
