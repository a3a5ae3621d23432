import type { Platform, Transaction } from "#platform";

/** A fault in what follows from a message, a memory or a hook, must never cost the message. */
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
    log.error({ err: error }, "what follows from a message could not be kept");
  }
}
