import { v7 as newId } from "uuid";
import type { Account, Preferences } from "#contracts/account.ts";
import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Role, Theme } from "#contracts/roles.ts";
import { recordAudit } from "../audit/record-audit.ts";
import type { Clock } from "../clock.ts";
import { inAccount, lock, type Transaction } from "../database/client.ts";
import { announce } from "../events/event-log.ts";
import type { User } from "../generated/client.ts";
import type { Platform } from "../platform.ts";
import { refuseStaleEdit } from "../refuse-stale-edit.ts";
import { hashPassword } from "./passwords.ts";

/** Held by whatever decides who exists, what they are called or who is an admin. */
export const membershipLock = "membership";

export interface NewUser {
  name: string;
  /** By default the first account is an admin and later ones are users. */
  role?: Role | null;
  memoryConsent?: boolean;
  timeZone?: string;
}

export function nameKeyOf(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .trim()
    .toLowerCase();
}

export function toAccount(user: User): Account {
  const { id, name, role, theme, locale, timeZone, routeId, memoryConsentAt, memoryAnswered } = user;
  const memory = memoryConsentAt ? "on" : memoryAnswered ? "off" : "unasked";
  return {
    id,
    name,
    role,
    theme: theme as Theme,
    locale: locale as Locale | null,
    timeZone,
    routeId,
    memory,
  };
}

/** The caller holds the account's lock. */
export async function recordMemoryConsent(tx: Transaction, clock: Clock, id: string, consents: boolean) {
  const data = { memoryConsentAt: consents ? clock.now() : null, memoryAnswered: true };
  const user = await tx.user.update({ where: { id }, data });
  const type = consents ? "memory.turned-on" : "memory.turned-off";
  await recordAudit(tx, clock, id, { category: "memory", type, causeId: id, payload: {} });
  await announce(tx, clock, id, [{ subject: "account", subjectId: id }]);
  return toAccount(user);
}

export async function addUser(
  { db, clock }: Platform,
  user: NewUser & { password?: string },
): Promise<Account> {
  const passwordHash = user.password === undefined ? null : await hashPassword(user.password);
  return db.$transaction((tx) => insertUser(tx, clock, user, passwordHash));
}

export async function insertUser(
  tx: Transaction,
  clock: Clock,
  { name, role, memoryConsent = false, timeZone, linkId }: NewUser & { linkId?: string },
  passwordHash: string | null,
): Promise<Account> {
  await lock(tx, membershipLock);
  const id = newId();
  const user = await tx.user.create({
    data: {
      id,
      name,
      nameKey: await claimName(tx, id, name),
      passwordHash,
      role: role ?? ((await tx.user.findFirst()) ? "user" : "admin"),
      memoryConsentAt: memoryConsent ? clock.now() : null,
      timeZone,
      createdAt: clock.now(),
    },
  });
  await tx.accountLink.deleteMany({ where: { kind: "setup" } });
  await recordAudit(tx, clock, id, {
    category: "governance",
    type: "account.created",
    causeId: linkId ?? id,
    payload: { role: user.role, memoryConsent },
  });
  return toAccount(user);
}

async function claimName(tx: Transaction, userId: string, name: string): Promise<string> {
  const nameKey = nameKeyOf(name);
  const holder = await tx.user.findUnique({ where: { nameKey } });
  if (holder && holder.id !== userId) throw new WayfolkError("NAME_TAKEN", `(${holder.name})`);
  return nameKey;
}

export async function hasAccounts({ db }: Platform): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) !== null;
}

export async function getAccountByName({ db }: Platform, name: string): Promise<Account> {
  const user = await db.user.findUnique({ where: { nameKey: nameKeyOf(name) } });
  if (!user) throw new WayfolkError("NOT_FOUND", `There is no account named "${name}".`);
  return toAccount(user);
}

export async function listMembers(
  { db }: Platform,
  { search, cursor }: { search: string; cursor?: string | null },
) {
  const pageSize = 50;
  const found = await db.$queryRaw<Pick<User, "id" | "name" | "nameKey" | "role">[]>`
    SELECT id, name, "nameKey", role FROM users
    WHERE strpos("nameKey", ${nameKeyOf(search)}) > 0 AND "nameKey" > ${cursor ?? ""}
    ORDER BY "nameKey" LIMIT ${pageSize}`;
  return {
    members: found.map(({ id, name, role }) => ({ id, name, role })),
    nextCursor: found[pageSize - 1]?.nameKey ?? null,
  };
}

export function setRole({ db, clock }: Platform, adminId: string, userId: string, role: Role): Promise<void> {
  return inAccount(db, userId, async (tx) => {
    await lock(tx, membershipLock);
    const before = await tx.user.findUnique({ where: { id: userId } });
    if (!before) throw new WayfolkError("NOT_FOUND");
    await tx.user.update({ where: { id: userId }, data: { role } });
    // A former admin may have kept a link that would let them back in.
    if (before.role === "admin" && role !== "admin") await tx.accountLink.deleteMany();
    if (!(await tx.user.findFirst({ where: { role: "admin" } }))) throw new WayfolkError("LAST_ADMIN");
    await recordAudit(tx, clock, userId, {
      category: "governance",
      type: "account.role-changed",
      causeId: adminId,
      payload: { role },
    });
    await announce(tx, clock, userId, [{ subject: "account", subjectId: userId }]);
  });
}

/** Joins the transaction that changes the zone. */
export type OnNewTimeZone = (tx: Transaction, account: Account) => Promise<void>;

export function updatePreferences(
  { db, clock, onNewTimeZone }: Platform & { onNewTimeZone: OnNewTimeZone },
  id: string,
  edit: Edit<Preferences>,
): Promise<Account> {
  return inAccount(db, id, async (tx) => {
    refuseStaleEdit(toAccount(await tx.user.findUniqueOrThrow({ where: { id } })), edit);
    const { name } = edit.changes;
    if (name) await lock(tx, membershipLock);
    const nameKey = name ? await claimName(tx, id, name) : undefined;
    const user = await tx.user.update({ where: { id }, data: { ...edit.changes, nameKey } });
    if (edit.changes.timeZone !== undefined) await onNewTimeZone(tx, toAccount(user));
    await announce(tx, clock, id, [{ subject: "account", subjectId: id }]);
    return toAccount(user);
  });
}
