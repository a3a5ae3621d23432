import type { Outcome, ReplyFrame, Usage } from "#contracts/frames.ts";
import { Wakeup } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { LiveReply } from "../generation/live-reply.ts";
import { requireMessage } from "./anchors.ts";

/** Mode A: one reply from its first word to its done frame, whether it is being written or long over. */
export async function* followReply(
  { db, bell, generations }: RuntimeDeps,
  userId: string,
  messageId: string,
  signal: AbortSignal,
): AsyncGenerator<ReplyFrame> {
  const wakeup = new Wakeup();
  const unlisten = bell.listen(userId, wakeup.wake);
  signal.addEventListener("abort", wakeup.wake);
  try {
    while (!signal.aborted) {
      const live = generations.writing(userId, messageId);
      if (live) return yield* live.reply.frames(signal);
      const { message } = await requireMessage(db, userId, messageId);
      if (message.status !== "streaming") {
        const { status, finishReason, failure, workflowId } = message;
        const workflow = workflowId ? await db.workflow.findUnique({ where: { id: workflowId } }) : null;
        const stored = new LiveReply(message);
        stored.end({
          status,
          finishReason,
          failure,
          usage: (workflow?.usage ?? null) as Usage | null,
        } as Outcome);
        return yield* stored.frames(signal);
      }
      // Another process is writing it, and its end will be announced.
      await wakeup.wait();
    }
  } finally {
    unlisten();
    signal.removeEventListener("abort", wakeup.wake);
  }
}
