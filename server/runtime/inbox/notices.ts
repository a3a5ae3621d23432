import type { NoticeContent } from "#contracts/notice.ts";
import { announce, inAccount } from "#platform";
import type { RuntimeDeps } from "../deps.ts";

const pageSize = 30;

/** The newest first. The cursor is the id of the last one read. */
export async function listNotices({ db }: RuntimeDeps, userId: string, cursor?: string) {
  const rows = await db.notice.findMany({
    where: { userId, id: { lt: cursor } },
    orderBy: { id: "desc" },
    take: pageSize + 1,
  });
  const notices = rows.slice(0, pageSize).map(({ id, seen, at, content }) => ({
    ...(content as unknown as NoticeContent),
    id,
    seen,
    at: at.toISOString(),
  }));
  return { notices, nextCursor: rows.length > pageSize ? (notices.at(-1)?.id ?? null) : null };
}

export function markNoticesSeen({ db, clock }: RuntimeDeps, userId: string, ids: string[]): Promise<void> {
  return inAccount(db, userId, async (tx) => {
    const { count } = await tx.notice.updateMany({
      where: { userId, id: { in: ids }, seen: false },
      data: { seen: true },
    });
    if (count > 0) await announce(tx, clock, userId, [{ subject: "inbox", subjectId: userId }]);
  });
}
