import type { NoticeContent } from "#contracts/notice.ts";
import type { Clock, Transaction } from "#platform";
import { addNotice } from "../inbox/add-notice.ts";

export interface Concerned {
  id: string;
  userId: string;
  agentId: string;
}

const mostNamed = 10;

/** Leaves each user one notice about their own records. The caller holds their accounts' locks. */
export async function tellUsers(
  tx: Transaction,
  clock: Clock,
  what: Pick<NoticeContent, "type" | "moderatorName" | "reason">,
  records: Concerned[],
): Promise<void> {
  for (const [userId, own] of Map.groupBy(records, (record) => record.userId)) {
    const memoryIds = own.slice(0, mostNamed).map(({ id }) => id);
    await addNotice(tx, clock, userId, {
      ...what,
      agentId: own[0]?.agentId ?? "",
      memoryIds,
      count: own.length,
    });
  }
}
