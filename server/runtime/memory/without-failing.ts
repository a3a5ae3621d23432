import type { Platform, Transaction } from "#platform";

/** A fault in memory must never cost a message. What it leaves out can be learnt later. */
export async function withoutFailing(
  { log }: Platform,
  tx: Transaction,
  remember: () => Promise<unknown>,
): Promise<void> {
  await tx.$executeRaw`SAVEPOINT remembering`;
  try {
    await remember();
  } catch (error) {
    await tx.$executeRaw`ROLLBACK TO remembering`;
    log.error({ err: error }, "a message could not be remembered");
  }
}
