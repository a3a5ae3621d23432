import { type Hook, type MessageRow, Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { readHooks } from "./hooks/read-hooks.ts";

/** Another go at a message that the agent wrote first. Its user asks for it, so it is a turn of the Chat track. */
export interface Rewrite {
  /** The hook that the first attempt was for, if there was one and it still stands. */
  hook: Hook | null;
}

export const rewriteRequest =
  "You are writing first, unasked. Write one short message, about the plan that is due if there is one.";

export async function findRewrite(
  deps: RuntimeDeps,
  tx: Transaction,
  message: MessageRow,
): Promise<Rewrite | undefined> {
  const { proactive, conversationId, parentId } = message;
  if (!proactive) return undefined;
  const attempts = await tx.message.findMany({
    where: { conversationId, parentId, proactive },
    select: { id: true },
  });
  const hooks = await readHooks(deps, tx, Prisma.sql`h.id = ANY(${attempts.map(({ id }) => id)}::uuid[])`);
  return { hook: hooks.findLast(({ awake }) => awake) ?? null };
}
