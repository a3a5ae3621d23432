import { type Clock, dayMs, fromNow } from "../clock.ts";
import type { Transaction } from "../database/client.ts";
import { write } from "../database/write.ts";
import { Prisma } from "../generated/client.ts";
import type { Platform } from "../platform.ts";
import { eventChannel } from "./event-bell.ts";

export interface Change {
  /** A `library` change is to one of the user's agents, lorebooks or personas. */
  subject: "message" | "conversation" | "account" | "library" | "memory" | "inbox" | "life";
  subjectId: string;
}

export interface NumberedChange extends Change {
  seq: number;
}

const retentionMs = 2 * dayMs;
const longestReplay = 500;

/** Numbers the changes in the user's event log. Listeners hear of them when the transaction commits. */
export async function announce(
  tx: Transaction,
  clock: Clock,
  userId: string,
  allChanges: Change[],
): Promise<void> {
  // One more than can be replayed is enough to make every reader start afresh.
  const changes = allChanges.slice(0, longestReplay + 1);
  await write(tx, {
    event_head: Prisma.sql`
      INSERT INTO event_heads VALUES (${userId}::uuid, ${changes.length}::int)
      ON CONFLICT ("userId") DO UPDATE SET seq = event_heads.seq + excluded.seq
      RETURNING "userId", seq - ${changes.length}::int AS previous, pg_notify(${eventChannel}, "userId"::text)`,
    new_events: Prisma.sql`
      INSERT INTO events ("userId", seq, subject, "subjectId", at)
      SELECT head."userId", head.previous + change.place, change.subject, change.id, ${clock.now()}::timestamptz
      FROM event_head head, unnest(
        ${changes.map((change) => change.subject)}::text[],
        ${changes.map((change) => change.subjectId)}::uuid[]
      ) WITH ORDINALITY AS change(subject, id, place)
      RETURNING 1`,
  });
}

export async function eventCursor({ db }: Platform, userId: string): Promise<number> {
  return (await db.eventHead.findUnique({ where: { userId } }))?.seq ?? 0;
}

/** The changes after a cursor, or null when some are gone or reading afresh would be cheaper. */
export async function changesSince(
  platform: Platform,
  userId: string,
  cursor: number,
): Promise<NumberedChange[] | null> {
  const head = await eventCursor(platform, userId);
  if (head === cursor) return [];
  if (head < cursor || head - cursor > longestReplay) return null;
  const changes = await platform.db.$queryRaw<NumberedChange[]>`
    SELECT seq, subject, "subjectId" FROM events
    WHERE "userId" = ${userId}::uuid AND seq > ${cursor} AND seq <= ${head} ORDER BY seq`;
  return changes.length === head - cursor ? changes : null;
}

export async function pruneEvents({ db, clock }: Platform): Promise<void> {
  await db.event.deleteMany({ where: { at: { lt: fromNow(clock, -retentionMs) } } });
}
