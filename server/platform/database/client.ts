import type pg from "pg";
import { type Prisma, PrismaClient } from "../generated/client.ts";
import { prismaAdapter } from "./pool.ts";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** Prisma's own two and five seconds fail transactions that merely wait their turn on a busy machine. */
export const transactionOptions = { maxWait: 15_000, timeout: 30_000 };

export function openDatabase(pool: pg.Pool): Database {
  return new PrismaClient({ adapter: prismaAdapter(pool), transactionOptions });
}

/**
 * Runs a transaction that no other writer of this account's data overlaps. One lock, taken first, keeps the
 * account's audit chain and event numbers in commit order and leaves no lock order to get wrong.
 */
export function inAccount<Result>(
  db: Database,
  userId: string,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await lock(tx, userId);
    return work(tx);
  });
}

/** Holds a named lock until the transaction ends. */
export async function lock(tx: Transaction, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}

/** For the few transactions that span accounts. One order keeps two of them from waiting for each other. */
export async function lockAccounts(tx: Transaction, userIds: Iterable<string>): Promise<void> {
  for (const userId of [...new Set(userIds)].sort()) await lock(tx, userId);
}
