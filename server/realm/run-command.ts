import { WayfolkError } from "#contracts/errors.ts";
import { hashJson } from "#platform";
import type { Command, RealmDeps, RealmTransaction } from "./deps.ts";
import type { Prisma } from "./generated/client.ts";

/** Runs a change once. A repeat of its key gets the first result, however often or late it comes. */
export function runCommand<Result extends Prisma.InputJsonObject>(
  { db, clock }: RealmDeps,
  { actor, idempotencyKey }: Command,
  request: { name: string; input: object },
  change: (tx: RealmTransaction) => Promise<Result>,
): Promise<Result> {
  const key = `${actor.userId ?? "instance"}:${idempotencyKey}`;
  const requestHash = hashJson(request);
  return db.$transaction(async (tx) => {
    // Claim the key first, so that a racing repeat waits on the primary key.
    const claim = await tx.command.createMany({
      data: [{ key, requestHash, at: clock.now() }],
      skipDuplicates: true,
    });
    if (claim.count === 0) {
      const first = await tx.command.findUniqueOrThrow({ where: { key } });
      if (first.requestHash !== requestHash) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
      return first.result as Result;
    }
    const result = await change(tx);
    await tx.command.update({ where: { key }, data: { result } });
    return result;
  });
}
