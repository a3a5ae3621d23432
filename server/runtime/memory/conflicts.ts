import type { MemoryRecord } from "#cognition";
import { WayfolkError } from "#contracts/errors.ts";
import type { ConflictChoice } from "#contracts/memory-requests.ts";
import { inAccount, recordAudit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { requireOwn } from "./access.ts";

/** Asks Realm first, and returns the step that settles it, to be run with the lock of the record's account. */
export async function chooseVersion(
  deps: RuntimeDeps,
  record: MemoryRecord,
  choice: ConflictChoice,
  actorId: string,
) {
  const { clock, cognition } = deps;
  const conflict = await cognition.readConflict(record);
  if (conflict.stamp !== choice.stamp || !conflict[choice.keep]) throw new WayfolkError("EDIT_CONFLICT");
  return async (tx: Transaction): Promise<void> => {
    const { timeZone } = await tx.user.findUniqueOrThrow({ where: { id: record.userId } });
    await cognition.resolveConflict(tx, record, {
      text: conflict[choice.keep],
      stamp: choice.stamp,
      timeZone: timeZone ?? "UTC",
    });
    await recordAudit(tx, clock, record.userId, {
      category: "memory",
      type: "memory.conflict-resolved",
      causeId: actorId,
      payload: { memoryId: record.id, kept: choice.keep },
    });
  };
}

export async function readOwnConflict(deps: RuntimeDeps, userId: string, id: string) {
  return deps.cognition.readConflict(await requireOwn(deps, deps.db, userId, id));
}

export async function resolveOwnConflict(
  deps: RuntimeDeps,
  userId: string,
  choice: ConflictChoice,
): Promise<void> {
  const record = await requireOwn(deps, deps.db, userId, choice.id);
  await inAccount(deps.db, userId, await chooseVersion(deps, record, choice, userId));
}
