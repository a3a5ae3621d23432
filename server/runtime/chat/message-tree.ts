// Every walk here starts at a known message and stops at a bound, so none grows with a conversation's length.
// Each step is a LATERAL lookup by key: left to itself, the planner may scan the whole table for a step.
import type { Message } from "#contracts/conversation.ts";
import { type MessageRow, Prisma, type Transaction } from "#platform";
import type { History } from "../generation/turn-plan.ts";
import type { Turn } from "../models/model-call.ts";
import { selectMessages } from "./views.ts";

export type Place = Pick<MessageRow, "id" | "depth">;

/** The columns that put a new message under a parent. */
export function under(parent: Place | null) {
  return parent ? { parentId: parent.id, depth: parent.depth + 1 } : { parentId: null, depth: 0 };
}

/** A message and those of its ancestors that satisfy `within`, which may name them `m`, as the table `path`. */
function pathUpFrom(id: string, within: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    WITH RECURSIVE path AS (
      SELECT *, 1 AS steps FROM messages WHERE id = ${id}::uuid
      UNION ALL
      SELECT m.*, path.steps + 1
      FROM path, LATERAL (SELECT * FROM messages WHERE id = path."parentId" LIMIT 1) m WHERE ${within}
    )`;
}

/** So many messages, ending with the given one, oldest first. */
export function readBranch(tx: Transaction, lastId: string, count: number): Promise<Message[]> {
  const path = pathUpFrom(lastId, Prisma.sql`path.steps < ${count}`);
  return selectMessages(tx, Prisma.sql`FROM (${path} SELECT * FROM path) m ORDER BY m.depth`);
}

/** The newest turns, ending with the given message, that fit in a prompt. */
export async function readWindow(tx: Transaction, last: Place, budgetTokens: number): Promise<History> {
  const turns = await tx.$queryRaw<(Turn & { id: string })[]>`
    ${pathUpFrom(last.id, Prisma.sql`path.steps < 1000`)}
    SELECT id, speaker, text FROM (SELECT *, sum(tokens) OVER (ORDER BY steps) AS total FROM path) p
    WHERE total <= ${budgetTokens} OR steps = 1 ORDER BY depth`;
  return { turns, reference: { firstId: turns[0]?.id, lastId: last.id } };
}

export async function descendsFrom(tx: Transaction, id: string, ancestor: Place): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    ${pathUpFrom(id, Prisma.sql`m.depth >= ${ancestor.depth}`)}
    SELECT 1 AS found FROM path WHERE id = ${ancestor.id}::uuid`;
  return found.length > 0;
}

/** Where a branch ends, taking the newest child at every fork. */
export async function endOfBranch(tx: Transaction, { id, conversationId }: MessageRow): Promise<string> {
  const [end] = await tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE branch AS (
      SELECT ${id}::uuid AS id, 0 AS steps
      UNION ALL
      SELECT child.id, branch.steps + 1 FROM branch, LATERAL (
        SELECT id FROM messages WHERE "conversationId" = ${conversationId}::uuid AND "parentId" = branch.id
        ORDER BY serial DESC LIMIT 1
      ) child
    )
    SELECT id FROM branch ORDER BY steps DESC LIMIT 1`;
  return end?.id ?? id;
}
