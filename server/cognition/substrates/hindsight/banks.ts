import type { Platform } from "#platform";
import type { Client } from "./client.ts";

export interface BankKey {
  serverId: string;
  circleId: string;
  generation: number;
}

export const bankPrefixOf = (serverId: string) => `wayfolk-${serverId}-`;

export const bankNameOf = ({ serverId, circleId, generation }: BankKey) =>
  `${bankPrefixOf(serverId)}${circleId}-${generation}`;

/** An SQL condition on a bank `b`: a user whose records it passed over has turned memory on. */
export const consentHasReturned = `EXISTS (
  SELECT FROM users WHERE id = ANY(b."waitingFor") AND "memoryConsentAt" IS NOT NULL)`;

/** Deletes the copies of circles that are gone, or have begun a new generation. */
export async function deleteOutdatedBanks({ pool, db }: Platform, client: Client, serverId: string) {
  const { rows } = await pool.query<BankKey>(
    `SELECT "serverId", "circleId", generation FROM hindsight_banks b WHERE "serverId" = $1
     AND NOT EXISTS (SELECT FROM memory_circles c WHERE c.id = b."circleId" AND c.generation = b.generation)`,
    [serverId],
  );
  for (const bank of rows) {
    await client.deleteBank(bankNameOf(bank));
    await db.hindsightBank.deleteMany({ where: bank });
  }
}

/** A server that was wiped or replaced is filled again, instead of being believed empty. */
export async function forgetLostBanks({ db }: Platform, client: Client, serverId: string): Promise<void> {
  const present = new Set(await client.listBanks(bankPrefixOf(serverId)));
  const opened = await db.hindsightBank.findMany({
    where: { serverId, opened: true },
    select: { serverId: true, circleId: true, generation: true },
  });
  for (const bank of opened) {
    if (!present.has(bankNameOf(bank))) await db.hindsightBank.deleteMany({ where: bank });
  }
}

/** Asks the server, which also knows of banks that a restored database has forgotten. */
export async function deleteAllBanks(client: Client, serverId: string): Promise<void> {
  const prefix = bankPrefixOf(serverId);
  for (const name of await client.listBanks(prefix))
    if (name.startsWith(prefix)) await client.deleteBank(name);
}
