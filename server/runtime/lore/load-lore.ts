import type { Locale } from "#contracts/locale.ts";
import { type LorebookSettings, type LoreEntry, lorebookSettingsSchema } from "#contracts/lore.ts";
import type { AgentSnapshot, Lorebook } from "#platform";
import { contextOf } from "../agents/agents.ts";
import type { RuntimeDeps } from "../deps.ts";
import type { CompiledBook } from "./engine/compile-book.ts";
import type { Shelf } from "./engine/scan-lore.ts";
import { inListOrder, inSight } from "./lorebook-store.ts";

export interface LoreScope {
  userId: string;
  agent: AgentSnapshot;
  locale: Locale;
  /** The conversation's own book. */
  lorebookId: string | null;
}

type BookHead = Pick<Lorebook, "id" | "name" | "settings" | "revision">;

const worldSettings = lorebookSettingsSchema.parse({ latePlacement: true });

/** The books that apply to a turn: the conversation's, the agent's, the user's own for everywhere, the world's. */
export async function loadLore(deps: RuntimeDeps, scope: LoreScope): Promise<Shelf> {
  const { userId, agent, lorebookId } = scope;
  const heads = await deps.db.$queryRaw<(BookHead & { tier: number })[]>`
    SELECT id, name, settings, revision, min(tier) AS tier FROM (
      SELECT ${lorebookId}::uuid AS id, ${userId}::uuid AS "ownerId", 0 AS tier
      UNION ALL SELECT "bookId", unnest(ARRAY[${userId}::uuid, ${agent.ownerId}::uuid]), 1
        FROM lore_links WHERE "agentId" = ${agent.id}::uuid
      UNION ALL SELECT id, "ownerId", 2 FROM lorebooks WHERE "ownerId" = ${userId}::uuid AND everywhere
    ) wanted JOIN lorebooks book USING (id, "ownerId")
    WHERE ${inSight} GROUP BY id, name, settings, revision ORDER BY tier, id`;
  const tiers = Map.groupBy(heads, ({ tier }) => tier).values();
  const shelf = [
    ...tiers.map((tier) => tier.map((head) => compiledBook(deps, head))),
    worldBooks(deps, scope),
  ];
  return Promise.all(shelf.map((tier) => Promise.all(tier)));
}

export function compiledBook({ db, bookCache }: RuntimeDeps, head: BookHead): Promise<CompiledBook> {
  const { id, name, settings, revision } = head;
  return bookCache.get(id, revision, async () => {
    const rows = await db.loreEntry.findMany({ ...inListOrder(id), select: { id: true, entry: true } });
    const entries = rows as { id: string; entry: LoreEntry }[];
    return { id, name, settings: settings as LorebookSettings, entries };
  });
}

function worldBooks({ bookCache }: RuntimeDeps, { agent, locale }: LoreScope): Promise<CompiledBook>[] {
  const { name, lore } = contextOf(agent, locale).world;
  if (lore.length === 0) return [];
  // Agents of one world may stand on different releases.
  const id = `${agent.worldId} ${agent.release} ${locale}`;
  const read = async () => {
    const entries = lore.map((entry, place) => ({ id: `${agent.worldSlug}:${place}`, entry }));
    return { id, name, settings: worldSettings, entries };
  };
  return [bookCache.get(id, agent.release, read)];
}
