import type { Transaction } from "#platform";

/** The book that a card or a chat means by a name: one that stands by itself, or else one that came in a card. */
export function findNamedBook(tx: Transaction, ownerId: string, name: string) {
  return tx.lorebook.findFirst({
    where: { ownerId, deletedAt: null, OR: [{ name }, { otherNames: { has: name } }] },
    orderBy: [{ cardAgentId: { sort: "asc", nulls: "first" } }, { id: "desc" }],
    select: { id: true, cardAgentId: true },
  });
}
