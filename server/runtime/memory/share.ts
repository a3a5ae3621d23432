import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { hubWorldSlug } from "#contracts/world.ts";
import { inAccount, recordAudit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { refuseWithdrawn, requireOwn } from "./access.ts";
import { hasConsent } from "./setting.ts";

/** A private fact, and the world that its agent is in, if the one may be told to the other. */
export async function requireShareable(deps: RuntimeDeps, tx: Transaction, userId: string, id: string) {
  const record = refuseWithdrawn(await requireOwn(deps, tx, userId, id));
  if (!(await hasConsent(tx, userId))) throw new WayfolkError("MEMORY_OFF");
  const circle = await tx.memoryCircle.findUniqueOrThrow({ where: { id: record.circleId } });
  const isFact = record.kind !== "episodic" && !record.belief && record.awake;
  if (!isFact || circle.storyId || circle.worldId)
    throw new WayfolkError("BAD_INPUT", because("notShareable"));
  const agent = await tx.agentSnapshot.findUniqueOrThrow({ where: { id: record.agentId } });
  if (agent.worldSlug === hubWorldSlug || agent.retiredAt)
    throw new WayfolkError("BAD_INPUT", because("inNoWorld"));
  const copies = await tx.memory.findMany({
    where: {
      bank: "WORLD_SHARED",
      worldId: agent.worldId,
      sources: { some: { direct: true, source: { circleId: record.circleId, claim: record.claim } } },
    },
  });
  if (copies.some(({ withdrawal }) => withdrawal === "invalidated"))
    throw new WayfolkError("MEMORY_WITHDRAWN");
  return { record, agent, copy: copies.find(({ withdrawnAt }) => !withdrawnAt) };
}

/**
 * The only way in which an audience grows: the user copies a fact to the world, where every agent may tell it to
 * anyone. The copy falls with the fact. The caller holds the account's lock.
 */
export async function shareWithWorld(deps: RuntimeDeps, tx: Transaction, account: Account, id: string) {
  const { clock, cognition } = deps;
  const userId = account.id;
  const { record, agent, copy } = await requireShareable(deps, tx, userId, id);
  if (copy) return { id: copy.id };
  const { worldId } = agent;
  const occasion = {
    audience: { worldId },
    userId,
    agentId: agent.id,
    worldId,
    timeZone: account.timeZone ?? "UTC",
  };
  const draft = { id: newId(), kind: record.kind, text: record.text, at: clock.now(), sourceIds: [id] };
  const fromOutside = record.origin === "outside" && !record.corrected;
  await cognition.write(tx, occasion, [
    { ...draft, origin: fromOutside ? "outside" : "user", candidate: fromOutside },
  ]);
  await recordAudit(tx, clock, userId, {
    category: "memory",
    type: "memory.shared",
    causeId: id,
    payload: { memoryId: draft.id, worldId },
  });
  return { id: draft.id };
}

export function readSharing(
  deps: RuntimeDeps,
  userId: string,
  id: string,
): Promise<"possible" | "done" | "impossible"> {
  return requireShareable(deps, deps.db, userId, id).then(
    ({ copy }) => (copy ? "done" : "possible"),
    (error: unknown) => (error instanceof WayfolkError ? "impossible" : Promise.reject(error)),
  );
}

export function shareMemory(deps: RuntimeDeps, account: Account, id: string) {
  return inAccount(deps.db, account.id, (tx) => shareWithWorld(deps, tx, account, id));
}
