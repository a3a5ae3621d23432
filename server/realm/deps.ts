import type { Clock } from "#platform";
import type { Prisma, PrismaClient } from "./generated/client.ts";

export interface RealmDeps {
  db: PrismaClient;
  clock: Clock;
}

export type RealmTransaction = Prisma.TransactionClient;

/** Who asks for a change. The instance itself has no user id, and the powers of an admin. */
export interface Actor {
  userId: string | null;
  isAdmin: boolean;
}

export const instanceActor: Actor = { userId: null, isAdmin: true };

export interface Command {
  actor: Actor;
  idempotencyKey: string;
}
