// What an agent knows of its own life when it speaks or thinks: its plans, and the end of its journal.
import type { JournalFacts, JournalType } from "#contracts/life.ts";
import { dayMs, type Hook, Prisma, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { hookInView, inView, type Read, withAwakeMemories } from "./sources.ts";
import { plus } from "./wall-clock.ts";

export interface LifeNote extends Read {
  id: string;
  type: JournalType | "hook";
  /** A hook's due time, or when the entry was written. */
  at: Date;
  facts: JournalFacts & { days?: number[]; origin?: Hook["origin"] };
}

/** Whose notes may be read. With no `userId`, only those of the agent's world life. */
export interface Circle {
  agentId: string;
  userId: string | null;
  personaId: string | null;
  conversationId: string | null;
  /** With memory off, nothing passes from one conversation to another. */
  remembers: boolean;
  /** Whether the world life's own plans are wanted. */
  ownDay?: boolean;
}

const mostHooks = 12;
const recentEntries = 20;
const mostKept = 5;
const recentMs = 2 * dayMs;

/** Hooks, the soonest first, then journal entries, the newest first. */
export async function readNotes(deps: RuntimeDeps, tx: Transaction, circle: Circle): Promise<LifeNote[]> {
  const { agentId, userId, personaId, conversationId, remembers, ownDay = false } = circle;
  const mayHear = (name: string) => {
    const row = Prisma.raw(name);
    return Prisma.sql`(l.scope = 'world' OR ${row}."conversationId" = ${conversationId}::uuid OR (
      ${row}."personaId" IS NOT DISTINCT FROM ${personaId}::uuid AND (${remembers} OR ${row}."conversationId" IS NULL)
    ))`;
  };
  const notes = await tx.$queryRaw<LifeNote[]>`
    SELECT note.id, type, text, at, facts, "messageIds", "memoryIds"
    FROM (
      SELECT id, scope, "userId" FROM lives WHERE "agentId" = ${agentId}::uuid AND scope = 'world'
      UNION ALL
      SELECT id, scope, "userId" FROM lives
      WHERE "userId" = ${userId}::uuid AND "agentId" = ${agentId}::uuid AND scope = 'relationship'
    ) l, LATERAL (
      (SELECT id, 'hook' AS type, reason AS text, "dueAt" AS at, trigger || jsonb_build_object('origin', origin) AS facts, "messageIds", "memoryIds", NULL::bigint AS serial
        FROM hooks h
        WHERE "userId" = l."userId" AND "wakeAt" IS NOT NULL AND "lifeId" = l.id AND (l.scope = 'relationship' OR ${ownDay})
          AND ${hookInView} AND ${mayHear("h")}
        ORDER BY "dueAt", id LIMIT ${mostHooks})
      UNION ALL
      SELECT id, type, text, at, facts, "messageIds", "memoryIds", serial FROM (
        SELECT * FROM (SELECT * FROM journal_entries WHERE "lifeId" = l.id ORDER BY serial DESC LIMIT ${recentEntries}) latest
        WHERE type IN ('reflected', 'felt', 'busy') AND at > ${plus(deps.clock.now(), -recentMs)}::timestamptz
        UNION ALL
        (SELECT * FROM journal_entries WHERE l.scope = 'world' AND "lifeId" = l.id AND type = 'remembered'
          ORDER BY serial DESC LIMIT ${mostKept})
      ) j WHERE ${inView("j")} AND ${mayHear("j")}
    ) note
    ORDER BY serial DESC NULLS FIRST, at, note.id`;
  return withAwakeMemories(deps, tx, notes);
}

/** What the agent last said it was doing, while that lasts. */
export function activityIn(notes: LifeNote[], now: Date): LifeNote | undefined {
  const latest = notes.find(({ type }) => type === "busy");
  return latest?.facts.until && new Date(latest.facts.until) > now ? latest : undefined;
}

/** A model names a hook by its place in this list, from 1. */
export const hooksIn = (notes: LifeNote[]) => notes.filter(({ type }) => type === "hook");

/** The words of notes, for a prompt that is put together again. */
export function readNoteTexts(tx: Transaction, ids: string[]): Promise<{ id: string; text: string }[]> {
  return tx.$queryRaw`
    SELECT id, reason AS text FROM hooks h WHERE id = ANY(${ids}::uuid[]) AND ${hookInView}
    UNION ALL SELECT id, text FROM journal_entries j WHERE id = ANY(${ids}::uuid[]) AND ${inView("j")}`;
}
