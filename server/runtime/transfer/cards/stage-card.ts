import type { Clock, Prisma, Transaction } from "#platform";
import { insertLorebook, linkLorebook } from "../../lore/lorebook-store.ts";
import { findNamedBook } from "../lorebooks/find-named-book.ts";
import type { ReadCard } from "./read-card.ts";

/** Writes a card with its book and links, unless it is there already. All stay out of sight until its agent exists. */
export async function stageCard(
  tx: Transaction,
  clock: Clock,
  card: Prisma.AgentCardCreateManyInput,
  { book, world }: ReadCard,
): Promise<void> {
  const { agentId, ownerId } = card;
  if (await tx.agentCard.count({ where: { agentId } })) return;
  const found = world ? await findNamedBook(tx, ownerId, world) : null;
  const named = found?.cardAgentId ? null : found;
  await tx.agentCard.createMany({ data: { ...card, wantedBook: named ? null : world } });
  if (named) await linkLorebook(tx, { agentId, bookId: named.id });
  if (book) {
    const { name, settings, entries, source } = book;
    await insertLorebook(tx, clock, { ownerId, name, settings, entries, source, cardAgentId: agentId });
  }
}

/** Removes what `stageCard` wrote, unless the agent has come to exist after all. */
export async function unstageCard(tx: Transaction, agentId: string): Promise<void> {
  if (await tx.agentSnapshot.count({ where: { id: agentId } })) return;
  await tx.loreLink.deleteMany({ where: { agentId } });
  await tx.lorebook.deleteMany({ where: { cardAgentId: agentId } });
  await tx.agentCard.deleteMany({ where: { agentId } });
}
