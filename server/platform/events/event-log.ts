import { type Clock, dayMs, fromNow } from "../clock.ts";
import type { Transaction } from "../database/client.ts";
import { gathered } from "../database/gathered.ts";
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

const addEvents = gathered<{ userId: string; at: Date; changes: Change[] }>(
  '"userId" uuid, at timestamptz, changes jsonb',
  Prisma.sql`
    WITH head AS (
      INSERT INTO event_heads SELECT "userId", jsonb_array_length(changes) FROM given
      ON CONFLICT ("userId") DO UPDATE SET seq = event_heads.seq + excluded.seq
      RETURNING "userId", seq, pg_notify('${Prisma.raw(eventChannel)}', "userId"::text)
    )
    INSERT INTO events ("userId", seq, subject, "subjectId", at)
    SELECT "userId", seq - jsonb_array_length(changes) + place, change->>'subject', (change->>'subjectId')::uuid, at
    FROM head JOIN given USING ("userId"), jsonb_array_elements(changes) WITH ORDINALITY AS listed(change, place)`,
  ({ userId }) => userId,
);

/** Numbers the changes in the user's event log. Listeners hear of them when the transaction commits. */
export async function announce(
  tx: Transaction,
  clock: Clock,
  userId: string,
  allChanges: Change[],
): Promise<void> {
  // One more than can be replayed is enough to make every reader start afresh.
  const changes = allChanges.slice(0, longestReplay + 1);
  await addEvents(tx, { userId, at: clock.now(), changes });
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
