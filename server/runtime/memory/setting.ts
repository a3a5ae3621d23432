// Who was present decides who may hear a record. No model has a say in it.
import type { Audience, Occasion, PrivateAudience } from "#cognition";
import type { Account } from "#contracts/account.ts";
import type { ConversationKind } from "#contracts/conversation.ts";
import type { Locale } from "#contracts/locale.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { type AgentSnapshot, type Transaction, toAccount } from "#platform";
import type { StoredView } from "../agents/snapshot-row.ts";

/** Where something is said. */
export interface Meeting {
  account: Account;
  agent: Pick<AgentSnapshot, "id" | "worldId" | "worldSlug" | "views">;
  persona: { id: string; name: string } | null;
  kind: ConversationKind;
  locale: Locale;
  /** Null for a client that keeps its own history. */
  conversation: { id: string; trial: boolean } | null;
}

export interface Setting extends Occasion {
  audience: PrivateAudience;
  /** All that may be recalled here. */
  audiences: Audience[];
  names: { user: string; agent: string };
  conversationId: string | null;
}

type AccountRow = Parameters<typeof toAccount>[0];

export const meetingAgent = { id: true, worldId: true, worldSlug: true, views: true } as const;

export const storedViewOf = ({ views }: Pick<AgentSnapshot, "views">, locale: Locale) =>
  (views as Record<Locale, StoredView>)[locale];

/** The setting as it would be, whether or not memory is on. */
export function settingFor({ account, agent, persona, kind, locale, conversation }: Meeting): Setting {
  const { id: agentId, worldId } = agent;
  const relationship = { userId: account.id, agentId, personaId: persona?.id ?? null, storyId: null };
  // A client's requests cannot be told apart, so with one agent they are all one story.
  const audience =
    kind === "story" ? { ...relationship, storyId: conversation?.id ?? account.id } : relationship;
  const world = agent.worldSlug === hubWorldSlug ? [] : [{ worldId }];
  const beyondStory = conversation ? [] : [relationship];
  return {
    audience,
    audiences: [audience, ...(kind === "story" ? beyondStory : world)],
    userId: account.id,
    agentId,
    worldId,
    timeZone: account.timeZone ?? "UTC",
    names: { user: persona?.name ?? account.name, agent: storedViewOf(agent, locale).name },
    conversationId: conversation?.id ?? null,
  };
}

/** Null where nothing may be remembered or recalled. */
export function settingOf(meeting: Meeting): Setting | null {
  const { account, kind, conversation } = meeting;
  return account.memory === "on" && kind !== "offTheRecord" && !conversation?.trial
    ? settingFor(meeting)
    : null;
}

export async function readMeeting(tx: Transaction, conversationId: string): Promise<Meeting | null> {
  // In one query, because it is on the way of every turn.
  const [found] = await tx.$queryRaw<(Omit<Meeting, "account"> & { user: AccountRow })[]>`
    SELECT kind, locale, json_build_object('id', id, 'trial', trial) AS conversation,
      (SELECT to_jsonb(u) - 'passwordHash' FROM users u WHERE id = c."userId") AS user,
      (SELECT json_build_object('id', id, 'name', name) FROM personas WHERE id = c."personaId") AS persona,
      (SELECT to_json(a) FROM (SELECT id, "worldId", "worldSlug", views FROM agent_snapshots WHERE id = c."agentId") a) AS agent
    FROM conversation_anchors c WHERE id = ${conversationId}::uuid AND "deletedAt" IS NULL`;
  if (!found) return null;
  const { user, ...meeting } = found;
  return { ...meeting, account: toAccount(user) };
}

export async function readSetting(tx: Transaction, conversationId: string): Promise<Setting | null> {
  const meeting = await readMeeting(tx, conversationId);
  return meeting && settingOf(meeting);
}

export async function hasConsent(tx: Transaction, userId: string): Promise<boolean> {
  return (await tx.user.count({ where: { id: userId, memoryConsentAt: { not: null } } })) > 0;
}
