import { v7 as newId } from "uuid";
import type { NoticeContent } from "#contracts/notice.ts";
import { announce, type Clock, type Transaction } from "#platform";

/** The caller holds the account's lock. */
export async function addNotice(tx: Transaction, clock: Clock, userId: string, content: NoticeContent) {
  const id = newId();
  await tx.notice.createMany({ data: [{ id, userId, content: { ...content }, at: clock.now() }] });
  await announce(tx, clock, userId, [{ subject: "inbox", subjectId: id }]);
}
