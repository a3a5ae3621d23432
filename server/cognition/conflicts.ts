import { WayfolkError } from "#contracts/errors.ts";
import type { ConflictView } from "#contracts/memory.ts";
import type { Transaction } from "#platform";
import { rewordRecord } from "./change-records.ts";
import type { CognitionDeps } from "./deps.ts";
import type { MemoryRecord } from "./records.ts";
import { startVersion } from "./versions.ts";

export async function readConflict({ realm }: CognitionDeps, record: MemoryRecord): Promise<ConflictView> {
  if (record.replication !== "conflict") throw new WayfolkError("ILLEGAL_TRANSITION");
  const replica = await realm.readReplica(record.id);
  return { ours: record.text, theirs: replica?.text ?? "", stamp: replica?.stamp ?? "" };
}

/** Makes the chosen words a new version that may replace the one of Realm's that was shown. */
export async function resolveConflict(
  deps: CognitionDeps,
  tx: Transaction,
  record: MemoryRecord,
  { text, stamp, timeZone }: { text: string; stamp: string; timeZone: string },
): Promise<void> {
  const { count } = await tx.memory.updateMany({
    where: { id: record.id, replication: "conflict", version: record.version },
    data: { realmStamps: [stamp] },
  });
  if (count === 0) throw new WayfolkError("EDIT_CONFLICT");
  await rewordRecord(deps, tx, record, { text, timeZone });
  await startVersion(deps, tx, [record.id], "resolve");
}
