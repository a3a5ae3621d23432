// All that decides whether a life may act, in one query, because it is read for every hook that falls due.

import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { type Cadence, defaultLifePreferences, type LifePreferences } from "#contracts/life.ts";
import type { Locale } from "#contracts/locale.ts";
import {
  type AgentSnapshot,
  type ConversationAnchor,
  dayMs,
  gathered,
  type Life,
  Prisma,
  type Transaction,
  toAccount,
} from "#platform";
import { mayEdit } from "../agents/agents.ts";
import { hookInView } from "./sources.ts";
import { dayAround, plus, zoneOfOffset } from "./wall-clock.ts";

export type Companionship = Pick<
  ConversationAnchor,
  "id" | "userId" | "kind" | "trial" | "personaId" | "routeId" | "lorebookId" | "note" | "leafId"
> & { locale: Locale; nextDepth: number; archived: boolean };

/** An open hook of any of the user's lives that are on. */
interface Upcoming extends Pick<Life, "tokenRatio" | "replyScale"> {
  id: string;
  lifeId: string;
  dueAt: Date;
  asked: boolean;
}

export interface Situation {
  now: Date;
  life: Life;
  account: Account;
  preferences: LifePreferences;
  /** Off too once the agent has left the user's library, or a world life's payer may no longer edit it. */
  cadence: Cadence;
  /** The clock that it lives by: the user's, or its world's. */
  zone: string;
  /** The user's day, which budgets are kept by. */
  today: ReturnType<typeof dayAround>;
  /** Changes whenever the agent does. */
  agentStamp: string;
  /** The companion chat that it would write in. */
  conversation: Companionship | null;
  paused: boolean;
  /** Whether a model is being called for this life. */
  busy: boolean;
  /** Whether the agent is writing a reply to the user. */
  chatting: boolean;
  /** The local servers that a reply is running on. */
  busyServers: string[];
  spent: { life: number; user: number };
  /** Those that are overdue or fall due within a day or so. */
  upcoming: Upcoming[];
}

interface Row extends Life, Pick<Situation, "conversation" | "paused" | "busy" | "chatting" | "busyServers"> {
  user: Parameters<typeof toAccount>[0];
  preferences: LifePreferences | null;
  agent: Pick<AgentSnapshot, "stamp" | "ownerId" | "shared"> & { retired: boolean; offset: number };
  spending: { day: string; tokens: number; own: boolean }[];
  upcoming: (Omit<Upcoming, "dueAt"> & { dueAt: string })[];
}

/** The id of the companion chat in which the user last wrote to an agent, or else of the latest. */
export const homeConversation = (userId: Prisma.Sql, agentId: Prisma.Sql, heardIn: Prisma.Sql) => Prisma.sql`(
  SELECT id FROM conversation_anchors
  WHERE "userId" = ${userId} AND "agentId" = ${agentId} AND kind = 'companion' AND NOT trial
    AND "deletedAt" IS NULL
  ORDER BY "archivedAt" IS NULL DESC, id IS NOT DISTINCT FROM ${heardIn} DESC, "updatedAt" DESC LIMIT 1
)`;

const home = homeConversation(Prisma.raw('l."userId"'), Prisma.raw('l."agentId"'), Prisma.raw('l."heardIn"'));

// The longest day has 25 hours.
const upcomingMs = 1.1 * dayMs;

const readRows = gathered<
  { lifeId: string; conversationId: string | null; earliestToday: string; horizon: Date },
  Row
>(
  '"lifeId" uuid, "conversationId" uuid, "earliestToday" text, horizon timestamptz',
  Prisma.sql`
    WITH replies AS MATERIALIZED (
      SELECT "userId", "agentId", "messageId", "localServer" FROM workflows WHERE "leaseUntil" IS NOT NULL AND track = 'chat'
    )
    SELECT n, l.*,
      (SELECT to_jsonb(u) - 'passwordHash' FROM users u WHERE id = l."userId") AS user,
      (SELECT to_jsonb(p) - 'userId' FROM life_preferences p WHERE "userId" = l."userId") AS preferences,
      (SELECT to_json(a) FROM (
        SELECT stamp, "ownerId", shared, "retiredAt" IS NOT NULL AS retired, views #> '{en,world,utcOffsetMinutes}' AS offset
        FROM agent_snapshots WHERE id = l."agentId"
      ) a) AS agent,
      (SELECT to_json(c) FROM (
        SELECT id, "userId", kind, trial, locale, "personaId", "routeId", "lorebookId", note, "leafId",
          coalesce((SELECT depth + 1 FROM messages WHERE id = "leafId"), 0) AS "nextDepth", "archivedAt" IS NOT NULL AS archived
        FROM conversation_anchors
        WHERE l.scope = 'relationship' AND kind = 'companion' AND "deletedAt" IS NULL
          AND id = coalesce(given."conversationId", ${home})
      ) c) AS conversation,
      EXISTS (SELECT FROM life_pause) AS paused,
      coalesce((SELECT "leaseUntil" IS NOT NULL FROM workflows WHERE id = l."workflowId"), false) AS busy,
      live.chatting, live."busyServers",
      (SELECT coalesce(json_agg(s), '[]') FROM (
        SELECT day, sum(tokens) AS tokens, "agentId" = l."agentId" AND purse::text = l.scope::text AS own FROM spending
        WHERE "userId" = l."userId" AND day >= given."earliestToday" AND purse <> 'chat' GROUP BY 1, 3
      ) s) AS spending,
      (SELECT coalesce(json_agg(soon), '[]') FROM (
        SELECT h.id, h."lifeId", h."dueAt", h.asked, other."tokenRatio", other."replyScale"
        FROM hooks h, LATERAL (SELECT * FROM lives WHERE id = h."lifeId" LIMIT 1) other
        WHERE h."userId" = l."userId" AND h."wakeAt" IS NOT NULL AND h."dueAt" < given.horizon
          AND h.state = 'pending' AND other.cadence <> 'off' AND other.scope = 'relationship' AND ${hookInView}
      ) soon) AS upcoming
    FROM given, LATERAL (SELECT * FROM lives WHERE id = given."lifeId" LIMIT 1) l, LATERAL (
      SELECT coalesce(bool_or(w."userId" = l."userId" AND w."agentId" = l."agentId" AND w."messageId" IS NOT NULL), false)
          AND l.scope = 'relationship' AS chatting,
        coalesce(array_agg(w."localServer") FILTER (WHERE w."localServer" IS NOT NULL), '{}') AS "busyServers"
      FROM replies w
    ) live`,
);

/** `conversationId` names the chat to write in, where that is settled already. */
export async function findSituation(
  tx: Transaction,
  now: Date,
  lifeId: string,
  conversationId: string | null = null,
): Promise<Situation | null> {
  const earliestToday = plus(now, -dayMs).toISOString().slice(0, 10);
  const [row] = await readRows(tx, { lifeId, conversationId, earliestToday, horizon: plus(now, upcomingMs) });
  return row ? situationOf(row, now) : null;
}

export async function readSituation(...asked: Parameters<typeof findSituation>): Promise<Situation> {
  const situation = await findSituation(...asked);
  if (!situation) throw new WayfolkError("NOT_FOUND");
  return situation;
}

function situationOf(row: Row, now: Date): Situation {
  const { user, preferences, agent, spending, upcoming, conversation, ...rest } = row;
  const { paused, busy, chatting, busyServers, ...life } = rest;
  const account = toAccount(user);
  const userZone = account.timeZone ?? "UTC";
  const today = dayAround(now, userZone);
  const inWorld = life.scope === "world";
  const allowed = inWorld ? mayEdit(account, agent) : agent.shared || agent.ownerId === account.id;
  const spentToday = spending.filter(({ day }) => day === today.date);
  const sum = (lines: Row["spending"]) => lines.reduce((total, { tokens }) => total + tokens, 0);
  return {
    now,
    life,
    account,
    preferences: preferences ?? defaultLifePreferences,
    cadence: allowed && !agent.retired ? life.cadence : "off",
    zone: inWorld ? zoneOfOffset(agent.offset) : userZone,
    today,
    agentStamp: agent.stamp,
    conversation,
    paused,
    busy,
    chatting,
    busyServers,
    spent: { life: sum(spentToday.filter(({ own }) => own)), user: sum(spentToday) },
    upcoming: upcoming.map((hook) => ({ ...hook, dueAt: new Date(hook.dueAt) })),
  };
}
