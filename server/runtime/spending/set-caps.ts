import { WayfolkError } from "#contracts/errors.ts";
import { type Cap, type MemberCap, startingCapTokens } from "#contracts/spending.ts";
import { inAccount, type Platform, recordAudit } from "#platform";

/** `chosen` is false until an admin has saved one. */
export async function readDefaultCap({ db }: Platform): Promise<{ dailyTokens: Cap; chosen: boolean }> {
  const row = await db.defaultCap.findFirst();
  return { dailyTokens: row ? row.dailyTokens : startingCapTokens, chosen: row !== null };
}

export function setDefaultCap({ db, clock }: Platform, adminId: string, dailyTokens: Cap): Promise<void> {
  return inAccount(db, adminId, async (tx) => {
    await tx.defaultCap.upsert({ where: { id: true }, create: { dailyTokens }, update: { dailyTokens } });
    await recordAudit(tx, clock, adminId, {
      category: "governance",
      type: "spending.default-cap-changed",
      causeId: adminId,
      payload: { dailyTokens },
    });
  });
}

export function setMemberCap(
  { db, clock }: Platform,
  adminId: string,
  userId: string,
  dailyTokens: MemberCap,
): Promise<void> {
  return inAccount(db, userId, async (tx) => {
    if (!(await tx.user.count({ where: { id: userId } }))) throw new WayfolkError("NOT_FOUND");
    await tx.memberCap.deleteMany({ where: { userId } });
    if (dailyTokens !== "default") await tx.memberCap.createMany({ data: [{ userId, dailyTokens }] });
    await recordAudit(tx, clock, userId, {
      category: "governance",
      type: "spending.cap-changed",
      causeId: adminId,
      payload: { dailyTokens },
    });
  });
}
