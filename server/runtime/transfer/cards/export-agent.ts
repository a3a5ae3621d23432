import type { Account } from "#contracts/account.ts";
import type { Soul } from "#contracts/soul.ts";
import type { CardFormat } from "#contracts/transfer.ts";
import type { AgentSnapshot } from "#platform";
import { requireAgent } from "../../agents/agents.ts";
import { portraitPng } from "../../agents/portraits/read-portrait.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { readLorebook } from "../../lore/lorebook-store.ts";
import type { Book } from "../lorebooks/book-source.ts";
import type { CardContent } from "./write-card.ts";

const mediaTypes = { json: "application/json", png: "image/png", charx: "application/zip" };

export async function exportAgent(
  deps: RuntimeDeps,
  account: Account,
  handleOrId: string,
  format: CardFormat,
) {
  const content = await gatherCard(deps, account, await requireAgent(deps, account, handleOrId));
  return {
    fileName: `${content.soul.name}.${format}`,
    mediaType: mediaTypes[format],
    bytes: await deps.formatThreads.run("writeCard", content, format),
  };
}

/**
 * Anyone but the owner gets what the agent shows them, and nothing of the imported files, where other apps leave
 * such things as the name of the owner's last chat.
 */
export async function gatherCard(
  deps: RuntimeDeps,
  account: Account,
  agent: AgentSnapshot,
): Promise<CardContent> {
  const isOwn = agent.ownerId === account.id;
  const [card, books, portrait] = await Promise.all([
    isOwn ? deps.db.agentCard.findUnique({ where: { agentId: agent.id } }) : null,
    ownersBooks(deps, agent),
    portraitPng(deps, agent),
  ]);
  const files = new Map<string, Uint8Array>();
  for (const [path, blob] of (card?.assets ?? []) as [string, string][])
    files.set(path, await deps.blobs.get(blob));
  return {
    soul: agent.soul as Soul,
    source: card?.source,
    files,
    books: isOwn ? books : books.map(whatApplies),
    portrait,
    portraitChanged: agent.portrait !== card?.portrait,
  };
}

/** The books that apply to everyone who talks to the agent. Those that other members link are their own affair. */
async function ownersBooks(deps: RuntimeDeps, { id: agentId, ownerId }: AgentSnapshot): Promise<Book[]> {
  if (!ownerId) return [];
  const books = await deps.db.lorebook.findMany({
    where: { ownerId, deletedAt: null, links: { some: { agentId } } },
    select: { id: true, cardAgentId: true },
    orderBy: { id: "asc" },
  });
  const ownFirst = books.toSorted(
    (a, b) => Number(b.cardAgentId === agentId) - Number(a.cardAgentId === agentId),
  );
  return Promise.all(ownFirst.map(({ id }) => readLorebook(deps, { id: ownerId }, id)));
}

function whatApplies({ name, settings, entries }: Book): Book {
  const enabled = entries.filter(({ entry }) => entry.enabled);
  return { name, settings, source: null, entries: enabled.map(({ entry }) => ({ entry, source: null })) };
}
