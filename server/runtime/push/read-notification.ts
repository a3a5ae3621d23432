import type { Locale } from "#contracts/locale.ts";
import { plainWords } from "#contracts/plain-words.ts";
import type { PushPayload } from "#contracts/push.ts";
import type { AgentSnapshot, Platform } from "#platform";
import { storedViewOf } from "../memory/setting.ts";

// Code points, of which JSON gives each at most six bytes. RFC 8291 leaves room for 3,993.
const longest = { title: 64, body: 160 };
const mostCharactersRead = 4000;

export interface Notification {
  endpoint: string;
  p256dh: string;
  auth: string;
  payload: PushPayload;
}

type Row = Omit<Notification, "payload"> &
  Pick<AgentSnapshot, "views"> & { text: string; conversationId: string; locale: Locale };

/**
 * Null when there is nothing to tell any more, or nobody to tell. A message that others have followed was either
 * answered or is covered by the newer one's notification.
 */
export async function readNotification(
  { db, clock }: Platform,
  { sessionId, messageId }: { sessionId: string; messageId: string },
): Promise<Notification | null> {
  const [row] = await db.$queryRaw<Row[]>`
    SELECT p.endpoint, p.p256dh, p.auth, left(m.text, ${mostCharactersRead}) AS text, m."conversationId", c.locale, a.views
    FROM push_subscriptions p
    JOIN sessions s ON s.id = p."sessionId" AND s."expiresAt" > ${clock.now()}::timestamptz
    JOIN messages m ON m.id = ${messageId}::uuid AND m."deletedAt" IS NULL AND NOT m.withheld
    JOIN conversation_anchors c ON c.id = m."conversationId" AND c."userId" = p."userId"
    JOIN agent_snapshots a ON a.id = c."agentId"
    WHERE p."sessionId" = ${sessionId}::uuid AND c."leafId" = m.id AND c.unread > 0 AND c."deletedAt" IS NULL`;
  if (!row) return null;
  const { endpoint, p256dh, auth } = row;
  const payload = {
    title: shorten(storedViewOf(row, row.locale).name, longest.title),
    body: shorten(plainWords(row.text), longest.body),
    path: `/chat/${row.conversationId}`,
  };
  return { endpoint, p256dh, auth, payload };
}

function shorten(text: string, most: number): string {
  const points = [...text];
  return points.length > most ? `${points.slice(0, most).join("").trimEnd()}…` : text;
}
