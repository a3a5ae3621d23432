import { v7 as newId } from "uuid";
import type { Clock, Transaction } from "#platform";

/** Gives a copy of an agent the rest of its card: the file that it came from, and the card's own lorebook. */
export async function copyCard(
  tx: Transaction,
  clock: Clock,
  fromAgentId: string,
  { agentId, ownerId }: { agentId: string; ownerId: string },
): Promise<void> {
  // The copy's id stands for a fingerprint, so that importing the file again still finds the original.
  // What the file said, and disabled entries, go to nobody but their owner: the agent never showed them.
  await tx.$executeRaw`
    WITH card AS (
      INSERT INTO agent_cards ("agentId", "ownerId", fingerprint, source, assets, portrait)
      SELECT ${agentId}::uuid, ${ownerId}::uuid, ${`copy:${agentId}`}, source, assets, portrait
      FROM agent_cards WHERE "agentId" = ${fromAgentId}::uuid AND "ownerId" = ${ownerId}::uuid
      ON CONFLICT DO NOTHING
    ), original AS (
      SELECT b.*, b."ownerId" = ${ownerId}::uuid AS own
      FROM lorebooks b JOIN lore_links l ON l."bookId" = b.id AND l."agentId" = b."cardAgentId"
      WHERE b."cardAgentId" = ${fromAgentId}::uuid AND b."deletedAt" IS NULL
    ), book AS (
      INSERT INTO lorebooks (id, "ownerId", name, settings, "cardAgentId", source, "createdAt")
      SELECT ${newId()}::uuid, ${ownerId}::uuid, name, settings, ${agentId}::uuid,
        CASE WHEN own THEN source END, ${clock.now()}::timestamptz
      FROM original ON CONFLICT DO NOTHING RETURNING id
    ), entries AS (
      INSERT INTO lore_entries (id, "bookId", place, entry, source)
      SELECT gen_random_uuid(), book.id, row_number() OVER (ORDER BY e.place, e.id) - 1, e.entry,
        CASE WHEN own THEN e.source END
      FROM book, original JOIN lore_entries e ON e."bookId" = original.id AND e."deletedAt" IS NULL
      WHERE own OR (e.entry->'enabled')::boolean
    )
    INSERT INTO lore_links ("agentId", "bookId") SELECT ${agentId}::uuid, id FROM book`;
}
