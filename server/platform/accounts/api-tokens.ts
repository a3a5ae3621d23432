import { v7 as newId } from "uuid";
import type { TokenRequest } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { TokenScope } from "#contracts/token-scopes.ts";
import { recordAudit } from "../audit/record-audit.ts";
import { dayMs, fromNow } from "../clock.ts";
import { inAccount } from "../database/client.ts";
import { announce } from "../events/event-log.ts";
import { randomToken, sha256 } from "../hash.ts";
import type { Platform } from "../platform.ts";
import { toAccount } from "./users.ts";

const lastUsePrecisionMs = 60_000;

/** The token itself is returned here once, and stored only as a hash. */
export function issueApiToken(
  { db, clock }: Platform,
  userId: string,
  { name, lifetimeDays, scopes = ["chat"] }: TokenRequest,
) {
  const token = `wf_${randomToken()}`;
  const expiresAt = lifetimeDays === null ? null : fromNow(clock, lifetimeDays * dayMs);
  return inAccount(db, userId, async (tx) => {
    const { id } = await tx.apiToken.create({
      data: {
        id: newId(),
        userId,
        name,
        scopes,
        tokenHash: sha256(token),
        createdAt: clock.now(),
        expiresAt,
      },
    });
    await recordAudit(tx, clock, userId, {
      category: "governance",
      type: "token.issued",
      causeId: userId,
      payload: { tokenId: id, scopes },
    });
    return { id, token, expiresAt: expiresAt?.toISOString() ?? null };
  });
}

export async function listApiTokens({ db }: Platform, userId: string) {
  const tokens = await db.apiToken.findMany({ where: { userId }, orderBy: { id: "desc" } });
  return tokens.map(({ id, name, scopes, expiresAt, lastUsedAt }) => ({
    id,
    name,
    scopes,
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

export function revokeApiToken({ db, clock }: Platform, userId: string, id: string): Promise<void> {
  return inAccount(db, userId, async (tx) => {
    const { count } = await tx.apiToken.deleteMany({ where: { id, userId } });
    if (count === 0) throw new WayfolkError("NOT_FOUND");
    await recordAudit(tx, clock, userId, {
      category: "governance",
      type: "token.revoked",
      causeId: userId,
      payload: { tokenId: id },
    });
    await announce(tx, clock, userId, [{ subject: "account", subjectId: userId }]);
  });
}

export async function findTokenAccount({ db, clock }: Platform, token: string) {
  const now = clock.now();
  const found = await db.apiToken.findUnique({
    where: { tokenHash: sha256(token) },
    include: { user: true },
  });
  if (!found || (found.expiresAt && found.expiresAt <= now)) return null;
  if (!found.lastUsedAt || found.lastUsedAt < fromNow(clock, -lastUsePrecisionMs)) {
    await db.apiToken.updateMany({ where: { id: found.id }, data: { lastUsedAt: now } });
  }
  return {
    account: toAccount(found.user),
    tokenId: found.id,
    scopes: found.scopes as TokenScope[],
    expiresAt: found.expiresAt,
  };
}
