import { randomUUID } from "node:crypto";
import PQueue from "p-queue";
import type { Wayfolk } from "#compose";
import { countTurnTokens } from "#runtime";
import { proseWriter } from "./prose.ts";

const zones = ["Europe/Berlin", "America/New_York", "Asia/Shanghai", "Asia/Kolkata", "UTC"];
const exchanges = 10;

/** Members who each have Life on with Mira and with Yuki, in a conversation that fills a hook's prompt. */
export async function addRelationships(
  { accounts, runtime, platform }: Wayfolk,
  members: number,
): Promise<void> {
  const agents = await platform.db.agentSnapshot.findMany({ select: { id: true, handle: true } });
  const addMember = async (index: number) => {
    const account = await accounts.addUser({
      name: `Member ${index}`,
      role: "user",
      timeZone: zones[index % zones.length],
    });
    for (const { id: agentId, handle } of agents) {
      await runtime.chat.start(account, { id: randomUUID(), agentHandle: handle });
      await runtime.life.configure(account, { agentId, scope: "relationship", cadence: "low" });
    }
  };
  await new PQueue({ concurrency: 4 }).addAll(
    Array.from({ length: members }, (_, index) => () => addMember(index)),
  );

  const write = proseWriter("life");
  for (let line = 0; line < 2 * exchanges; line++) {
    const text = line % 2 ? write.sentences(3, 5) : write.turn();
    await platform.pool.query(
      `WITH added AS (
        INSERT INTO messages (id, "conversationId", "parentId", depth, speaker, text, tokens, status, "createdAt")
        SELECT gen_random_uuid(), c.id, c."leafId", $1, $2, $3, $4, 'complete', now()
        FROM conversation_anchors c JOIN lives USING ("userId", "agentId") RETURNING id, "conversationId", depth
      ), slots AS (INSERT INTO thread_slots SELECT "conversationId", depth, id FROM added)
      UPDATE conversation_anchors c SET "leafId" = added.id FROM added WHERE c.id = added."conversationId"`,
      [line + 1, line % 2 ? "agent" : "user", text, countTurnTokens(text)],
    );
  }
}

/** Reminders that users asked for, dealt round the relationships, and due evenly from one time to another. */
export async function addHooks(
  { platform }: Wayfolk,
  hooks: number,
  from: Date,
  spanMs: number,
  reasons = ["Take the pills", "Water the fern", "Ring the landlord", "Feed the cat", "Stretch a little"],
): Promise<void> {
  await platform.pool.query(
    `WITH life AS (
      SELECT l.id, "userId", c.id AS chat, row_number() OVER (ORDER BY "agentId", "userId") - 1 AS place, count(*) OVER () AS lives
      FROM lives l JOIN conversation_anchors c USING ("userId", "agentId")
    ), due AS (
      SELECT n, gen_random_uuid() AS id, $2::timestamptz + n::float8 / $1 * $3 * interval '1 ms' AS at
      FROM generate_series(0, $1::int - 1) n
    )
    INSERT INTO hooks (id, "seriesId", "lifeId", "userId", "conversationId", origin, trigger, asked, reason,
      "messageIds", "memoryIds", state, "dueAt", "wakeAt", "createdAt")
    SELECT due.id, due.id, life.id, "userId", chat, 'user', '{"type":"delay","minutes":1}', true,
      ($4::text[])[1 + n / lives % cardinality($4::text[])],
      '{}', '{}', 'pending', at, at, now()
    FROM due JOIN life ON place = n % (SELECT max(lives) FROM life)`,
    [hooks, from, spanMs, reasons],
  );
}
