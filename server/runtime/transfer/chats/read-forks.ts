import { WayfolkError } from "#contracts/errors.ts";
import { type Database, type MessageRow, Prisma } from "#platform";

/** Where a branch out of view starts, `after` holds the rest of it, in the order that `BranchRow` describes. */
export type TreeNode = MessageRow & { after?: (Fork & { follows: number })[] };

export interface Fork {
  siblings: TreeNode[];
  chosen: TreeNode;
}

type Children = Map<string | null, MessageRow[]>;

const pageForks = 200;

/**
 * Every living message of a conversation, a page at a time along the branch in view. A deleted message is left
 * out, and its children take its place.
 */
export async function* readForks(db: Database, conversationId: string): AsyncGenerator<Fork> {
  // Read at once, so that a swipe made meanwhile cannot splice two branches together.
  const slots = await db.$queryRaw<{ id: string }[]>`
    SELECT "messageId" AS id FROM thread_slots WHERE "conversationId" = ${conversationId}::uuid ORDER BY depth`;
  const thread = slots.map(({ id }) => id);
  const leafId = thread.at(-1);
  let siblings: TreeNode[] = [];
  for (let start = 0; start < thread.length; start += pageForks) {
    const ids = thread.slice(start, start + pageForks);
    const parentIds = [thread[start - 1] ?? null, ...ids.slice(0, -1)];
    const found = await readUnder(
      db,
      conversationId,
      parentIds,
      ids.filter((id) => id !== leafId),
    );
    const children: Children = Map.groupBy(found, ({ parentId }) => parentId);
    for (const [index, id] of ids.entries()) {
      const level = children.get(parentIds[index] ?? null) ?? [];
      // An edit made meanwhile has moved it under another version.
      if (!level.some((message) => message.id === id)) throw new WayfolkError("EDIT_CONFLICT");
      for (const message of living(level, children, id)) {
        siblings.push(
          message.id === id && id !== leafId ? message : { ...message, after: branchOf(message, children) },
        );
      }
      const chosen = siblings.find((message) => message.id === id);
      if (!chosen) continue;
      yield { siblings, chosen };
      siblings = [];
    }
  }
}

/** The children of some messages and all that follows them, but for what follows those in `stopIds`. */
function readUnder(db: Database, conversationId: string, parentIds: (string | null)[], stopIds: string[]) {
  // OFFSET keeps each step a lookup by key, whatever the planner believes about the table.
  const childrenOf = (parent: Prisma.Sql) =>
    Prisma.sql`(SELECT * FROM messages WHERE "conversationId" = ${conversationId}::uuid AND "parentId" ${parent} OFFSET 0)`;
  return db.$queryRaw<MessageRow[]>`
    WITH RECURSIVE found AS (
      SELECT m.* FROM unnest(${parentIds.filter(Boolean)}::uuid[]) parent, LATERAL ${childrenOf(Prisma.sql`= parent`)} m
      UNION ALL
      SELECT * FROM ${childrenOf(Prisma.sql`IS NULL`)} m WHERE ${parentIds[0] === null}::boolean
      UNION ALL
      SELECT m.* FROM found, LATERAL ${childrenOf(Prisma.sql`= found.id`)} m
      WHERE found.id NOT IN (SELECT unnest(${stopIds}::uuid[]))
    )
    SELECT * FROM found ORDER BY serial`;
}

/** Puts the children of each deleted message, other than `exceptId`, after the living. */
function living(messages: MessageRow[] | undefined, children: Children, exceptId?: string): MessageRow[] {
  const all = [...(messages ?? [])];
  for (const { id, deletedAt } of all)
    if (deletedAt && id !== exceptId) all.push(...(children.get(id) ?? []));
  return all.filter(({ deletedAt }) => !deletedAt);
}

function branchOf(root: MessageRow, children: Children): TreeNode["after"] {
  const forks: TreeNode["after"] = [];
  const messages = [root];
  // The list grows as it is walked.
  for (const [follows, { id }] of messages.entries()) {
    const siblings = living(children.get(id), children);
    const chosen = siblings.findLast(({ passedOver }) => !passedOver) ?? siblings.at(-1);
    if (chosen) forks.push({ siblings, chosen, follows });
    messages.push(...siblings);
  }
  return forks;
}
