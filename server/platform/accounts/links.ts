import { v7 as newId } from "uuid";
import type { Account, LinkKind } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Role } from "#contracts/roles.ts";
import { recordAudit } from "../audit/record-audit.ts";
import { type Clock, dayMs, fromNow } from "../clock.ts";
import { inAccount, lock, type Transaction } from "../database/client.ts";
import { randomToken, sha256 } from "../hash.ts";
import type { Platform } from "../platform.ts";
import { replacePassword } from "./credentials.ts";
import { hashPassword } from "./passwords.ts";
import { insertUser, membershipLock, toAccount } from "./users.ts";

const lifetimeDays: Record<LinkKind, number> = { setup: 30, invitation: 7, reset: 1 };

async function issueLink(
  tx: Transaction,
  clock: Clock,
  link: { kind: LinkKind; role?: Role; userId?: string },
) {
  const token = randomToken();
  const expiresAt = fromNow(clock, lifetimeDays[link.kind] * dayMs);
  const { id } = await tx.accountLink.create({
    data: { ...link, id: newId(), tokenHash: sha256(token), expiresAt },
  });
  return { id, token };
}

/** Null once an account exists. */
export function issueSetupToken({ db, clock }: Platform): Promise<string | null> {
  return db.$transaction(async (tx) => {
    await lock(tx, membershipLock);
    if (await tx.user.findFirst()) return null;
    return (await issueLink(tx, clock, { kind: "setup", role: "admin" })).token;
  });
}

export function invite({ db, clock }: Platform, adminId: string, role: Role): Promise<string> {
  return inAccount(db, adminId, async (tx) => {
    const { id, token } = await issueLink(tx, clock, { kind: "invitation", role });
    await recordAudit(tx, clock, adminId, {
      category: "governance",
      type: "invitation.issued",
      causeId: adminId,
      payload: { invitationId: id, role },
    });
    return token;
  });
}

export async function listInvitations({ db, clock }: Platform) {
  const open = await db.accountLink.findMany({
    where: { kind: "invitation", expiresAt: { gt: clock.now() } },
    orderBy: { expiresAt: "desc" },
  });
  return open.map(({ id, role, expiresAt }) => ({
    id,
    role: role ?? "user",
    expiresAt: expiresAt.toISOString(),
  }));
}

export function revokeInvitation({ db, clock }: Platform, adminId: string, id: string): Promise<void> {
  return inAccount(db, adminId, async (tx) => {
    const { count } = await tx.accountLink.deleteMany({ where: { id, kind: "invitation" } });
    if (count === 0) return;
    await recordAudit(tx, clock, adminId, {
      category: "governance",
      type: "invitation.revoked",
      causeId: adminId,
      payload: { invitationId: id },
    });
  });
}

/** The old password keeps working until the link is used. */
export function issueResetToken({ db, clock }: Platform, userId: string, issuerId: string): Promise<string> {
  return inAccount(db, userId, async (tx) => {
    if (!(await tx.user.findUnique({ where: { id: userId } }))) throw new WayfolkError("NOT_FOUND");
    await tx.accountLink.deleteMany({ where: { userId } });
    await recordAudit(tx, clock, userId, {
      category: "governance",
      type: "account.reset-link-issued",
      causeId: issuerId,
      payload: {},
    });
    return (await issueLink(tx, clock, { kind: "reset", userId })).token;
  });
}

function findLink({ db, clock }: Platform, token: string) {
  return db.accountLink.findUnique({
    where: { tokenHash: sha256(token), expiresAt: { gt: clock.now() } },
    include: { user: true },
  });
}

/** What a link would do, without using it up. */
export async function describeLink(platform: Platform, token: string) {
  const link = await findLink(platform, token);
  return link && { kind: link.kind, name: link.user?.name ?? null };
}

/** Makes the account that a link invites, or gives its account a new password. */
export async function redeemLink(
  platform: Platform,
  form: { token: string; name: string; password: string; timeZone?: string },
): Promise<Account> {
  const { db, clock } = platform;
  const link = await findLink(platform, form.token);
  if (!link) throw new WayfolkError("LINK_INVALID");
  const passwordHash = await hashPassword(form.password);
  return db.$transaction(async (tx) => {
    await lock(tx, link.userId ?? membershipLock);
    const { count } = await tx.accountLink.deleteMany({ where: { id: link.id } });
    if (count === 0) throw new WayfolkError("LINK_INVALID");
    if (!link.user) {
      return insertUser(
        tx,
        clock,
        { name: form.name, timeZone: form.timeZone, role: link.role, linkId: link.id },
        passwordHash,
      );
    }
    await replacePassword(tx, clock, link.user.id, passwordHash);
    return toAccount(link.user);
  });
}
