import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import type { Transaction } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { idsOf, under } from "./message-tree.ts";
import { type Cast, readCast } from "./spoken-text.ts";

/** Writes the agent's greetings as alternatives of the first message, and returns their ids. */
export async function addGreetings(tx: Transaction, account: Account, cast: Cast, createdAt: Date) {
  const { soul, expand } = await readCast(tx, account, cast);
  const greetings = soul.greetings.map((greeting) => {
    const message = { ...under(null), id: newId(), conversationId: cast.id, createdAt };
    const text = expand(greeting, message);
    return { ...message, speaker: "agent", status: "complete", text, tokens: countTurnTokens(text) } as const;
  });
  await tx.message.createMany({ data: greetings });
  return idsOf(greetings);
}

/** While nobody has answered, greetings that are still as the agent wrote them greet the new persona instead. */
export async function greetAnew(tx: Transaction, account: Account, cast: Cast, personaId: string | null) {
  const conversationId = cast.id;
  const roots = await tx.message.findMany({
    where: { conversationId, parentId: null },
    orderBy: { serial: "asc" },
  });
  const answer = await tx.message.findFirst({ where: { conversationId, parentId: { in: idsOf(roots) } } });
  if (answer) return [];
  const before = await readCast(tx, account, cast);
  const after = await readCast(tx, account, { ...cast, personaId });
  const changedIds: string[] = [];
  for (const [place, greeting] of before.soul.greetings.entries()) {
    const message = roots[place];
    if (!message || message.workflowId || message.text !== before.expand(greeting, message)) continue;
    const text = after.expand(greeting, message);
    const data = { text, tokens: countTurnTokens(text), revision: { increment: 1 } };
    await tx.message.updateMany({ where: { id: message.id }, data });
    changedIds.push(message.id);
  }
  return changedIds;
}
