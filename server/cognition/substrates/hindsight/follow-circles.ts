import type { Platform } from "#platform";
import { readEntries } from "../read-entries.ts";
import { type BankKey, bankNameOf, consentHasReturned } from "./banks.ts";
import type { Client } from "./client.ts";
import { documentOf, hasWords } from "./wording.ts";

/** Hindsight stores about this many records a second on a small machine. */
export const pageSize = 32;

interface DueBank extends BankKey {
  head: number;
}

/** Sends a page of changes for each circle in turn, so that a large one starves no other. It stops at `until`. */
export async function followCircles(platform: Platform, client: Client, serverId: string, until: Date) {
  const { pool, clock } = platform;
  await pool.query(
    `UPDATE hindsight_banks b SET cursor = "rewindTo", "rewindTo" = NULL, "waitingFor" = '{}'
     WHERE "serverId" = $1 AND "rewindTo" IS NOT NULL AND ${consentHasReturned}`,
    [serverId],
  );
  for (;;) {
    const { rows } = await pool.query<DueBank>(
      `SELECT $1 AS "serverId", c.id AS "circleId", c.generation, c.head FROM memory_circles c
       LEFT JOIN hindsight_banks b ON (b."serverId", b."circleId", b.generation) = ($1, c.id, c.generation)
       WHERE c.head > coalesce(b.cursor, 0) AND $1 = (SELECT engine->>'hindsight' FROM memory_settings)
       ORDER BY c.head - coalesce(b.cursor, 0) LIMIT 20`,
      [serverId],
    );
    if (rows.length === 0) return;
    for (const bank of rows) {
      await followPage(platform, client, bank);
      if (clock.now() >= until) return;
    }
  }
}

/** Every step can be repeated, and the cursor moves last, so a crash loses no change. */
async function followPage({ pool, db }: Platform, client: Client, { head, ...key }: DueBank): Promise<void> {
  const where = { serverId_circleId_generation: key };
  const bank = await db.hindsightBank.upsert({ where, create: key, update: {} });
  const name = bankNameOf(key);
  const entries = await readEntries(pool, key.circleId, bank.cursor, pageSize);
  const worded = entries.filter(({ text }) => hasWords(text));
  const { rows: withheld } = await pool.query<{ id: string; userId: string }>(
    `SELECT id, "userId" FROM memories m WHERE id = ANY($1)
     AND NOT EXISTS (SELECT FROM users WHERE id = m."userId" AND "memoryConsentAt" IS NOT NULL)`,
    [worded.map(({ id }) => id)],
  );
  const toSend = worded.filter(({ id }) => !withheld.some((record) => record.id === id));

  // A withheld record may be the correction of one that was sent, whose old words must go.
  const toDelete = bank.opened ? entries.filter((entry) => !toSend.includes(entry)) : [];
  for (const { id } of toDelete) await client.deleteDocument(name, id);
  if (toSend.length > 0) {
    // Every time, because a server that has lost the bank would make it again with its own settings.
    await client.openBank(name);
    if (!bank.opened) await db.hindsightBank.update({ where, data: { opened: true } });
    await client.retain(name, toSend.map(documentOf));
  }

  await db.hindsightBank.update({
    where,
    data: {
      cursor: entries.at(-1)?.seq ?? head,
      ...(withheld.length > 0 && {
        waitingFor: [...new Set([...bank.waitingFor, ...withheld.map(({ userId }) => userId)])],
        rewindTo: bank.rewindTo ?? bank.cursor,
      }),
    },
  });
}
