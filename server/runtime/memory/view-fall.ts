import type { Falling, MemoryRecord } from "#cognition";
import type { FallView } from "#contracts/memory.ts";
import type { RuntimeDeps } from "../deps.ts";
import { countStanding, countSummariesOf, messagesSaying } from "./forget-messages.ts";

const mostShown = 30;

/** What would go with the chosen records. */
export async function viewFall<View>(
  { db, cognition }: RuntimeDeps,
  chosenIds: string[],
  fall: Falling[],
  view: (records: MemoryRecord[]) => Promise<View[]>,
): Promise<FallView<View>> {
  const others = await db.memory.findMany({
    where: { id: { in: fall.map(({ id }) => id), notIn: chosenIds }, withdrawnAt: null },
    select: { id: true },
    orderBy: [{ kind: "desc" }, { at: "asc" }, { id: "asc" }],
  });
  const [shown, summaryCount, standingMessageCount] = await Promise.all([
    cognition.read(
      db,
      others.slice(0, mostShown).map(({ id }) => id),
    ),
    countSummariesOf(db, fall),
    countStanding(db, messagesSaying(fall)),
  ]);
  return { memories: await view(shown), memoryCount: others.length, summaryCount, standingMessageCount };
}
