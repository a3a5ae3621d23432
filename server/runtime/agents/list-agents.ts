import type { Account } from "#contracts/account.ts";
import type { AgentSearch } from "#contracts/agent-requests.ts";
import type { AgentView } from "#contracts/agent-view.ts";
import type { Locale } from "#contracts/locale.ts";
import type { AgentSnapshot, Prisma } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { knownTo, mayEdit, visibleTo } from "./agents.ts";
import { addressesOf } from "./portraits/portrait-source.ts";
import { fold, type StoredView } from "./snapshot-row.ts";

const omit = { soul: true, world: true, searchText: true, tags: true } as const;

const orders = {
  name: [{ searchText: "asc" }, { id: "asc" }],
  newest: [{ createdAt: "desc" }, { id: "desc" }],
  oldest: [{ createdAt: "asc" }, { id: "asc" }],
} satisfies Record<string, Prisma.AgentSnapshotOrderByWithRelationInput[]>;

export function viewOf(
  account: Account,
  agent: Omit<AgentSnapshot, keyof typeof omit>,
  locale: Locale,
): AgentView {
  const { id, handle, shared, retiredAt, standsInFor } = agent;
  return {
    ...(agent.views as Record<Locale, StoredView>)[locale],
    ...addressesOf(agent),
    id,
    handle,
    shared,
    mayEdit: !retiredAt && mayEdit(account, agent),
    gone: retiredAt && (standsInFor ? "withdrawn" : "deleted"),
    createdAt: agent.createdAt.toISOString(),
  };
}

/** The account's library, or the part of it that has every word and every tag. */
export async function listAgents(
  { db }: RuntimeDeps,
  account: Account,
  { locale, words = "", tags = [], scope, order = "name", cursor, limit }: AgentSearch,
): Promise<AgentView[]> {
  const hasWords = fold(words)
    .split(/\s+/)
    .map((word) => ({ searchText: { contains: word.replaceAll(/[\\%_]/g, "\\$&") } }));
  const hasTags = tags.map((tag) => ({ tags: { has: fold(tag) } }));
  const inScope = scope ? { mine: { ownerId: account.id }, shared: { shared: true } }[scope] : {};
  const agents = await db.agentSnapshot.findMany({
    where: { AND: [visibleTo(account), inScope, ...hasWords, ...hasTags] },
    omit,
    orderBy: orders[order],
    skip: cursor,
    take: limit,
  });
  return agents.map((agent) => viewOf(account, agent, locale));
}

/** Those of these agents that the account may see or has conversations with. */
export async function viewAgents({ db }: RuntimeDeps, account: Account, ids: string[], locale: Locale) {
  const agents = await db.agentSnapshot.findMany({ where: { id: { in: ids }, ...knownTo(account) }, omit });
  return agents.map((agent) => viewOf(account, agent, locale));
}

/** The size of the account's library, and its commonest tags. */
export async function surveyLibrary({ db }: RuntimeDeps, account: Account) {
  const [size, tags] = await Promise.all([
    db.agentSnapshot.count({ where: visibleTo(account) }),
    db.$queryRaw<{ tag: string; count: number }[]>`
      SELECT tag, count(*)::int FROM agent_snapshots, unnest(tags) AS tag
      WHERE "retiredAt" IS NULL AND ("ownerId" = ${account.id}::uuid OR shared)
      GROUP BY tag ORDER BY count DESC, tag LIMIT 100`,
  ]);
  return { size, tags };
}
