import { WayfolkError } from "#contracts/errors.ts";
import type { TraitChange } from "#contracts/growth.ts";
import { because } from "#contracts/reasons.ts";
import { type Soul, type SoulInput, soulSchema } from "#contracts/soul.ts";
import { changedFields, fieldsOf, growthFault, soulOf } from "#contracts/soul-fields.ts";
import { requireAuthorship } from "./agents.ts";
import type { Command, RealmDeps, RealmTransaction } from "./deps.ts";
import { runCommand } from "./run-command.ts";

interface NewVersion {
  agentId: string;
  baseVersion: number;
  soul: SoulInput;
  restoredFrom?: number;
}

/** Adds a version of the Soul, provided that `baseVersion` is still the newest. */
export function reviseSoul(deps: RealmDeps, command: Command, input: NewVersion) {
  return runCommand(deps, command, { name: "reviseSoul", input }, async (tx) => {
    await requireAuthorship(tx, command.actor, input.agentId);
    return addVersion(deps, tx, command, input);
  });
}

/** Lays a step of growth over the newest Soul, provided that its contract and its traits still allow it. */
export function growSoul(
  deps: RealmDeps,
  command: Command,
  input: { agentId: string; changes: TraitChange[]; fromPrivate: boolean },
) {
  const { agentId, changes, fromPrivate } = input;
  return runCommand(deps, command, { name: "growSoul", input }, async (tx) => {
    await requireAuthorship(tx, command.actor, agentId);
    // The write holds the row, so the agent is not shared or revised between these checks and the new version.
    const agent = await tx.agent.update({ where: { id: agentId }, data: { revision: { increment: 1 } } });
    if (agent.retiredAt) throw new WayfolkError("NOT_FOUND");
    const newest = await readSoul({ db: tx }, agentId, agent.soulVersion);
    const fault = fromPrivate && agent.shared ? "privateEvidence" : growthFault(newest, changes);
    if (fault) throw new WayfolkError("GROWTH_REFUSED", because(fault));
    const soul = soulOf({
      ...fieldsOf(newest),
      ...Object.fromEntries(changes.map(({ path, to }) => [path, to])),
    });
    return addVersion(deps, tx, command, { agentId, baseVersion: agent.soulVersion, soul, grown: true });
  });
}

async function addVersion(
  { clock }: RealmDeps,
  tx: RealmTransaction,
  { actor }: Command,
  { agentId, baseVersion, soul: given, restoredFrom, grown }: NewVersion & { grown?: boolean },
) {
  const version = baseVersion + 1;
  const { count } = await tx.agent.updateMany({
    where: { id: agentId, soulVersion: baseVersion },
    data: { soulVersion: version, revision: { increment: 1 } },
  });
  if (count === 0) throw new WayfolkError("EDIT_CONFLICT", "soul");
  const soul = soulSchema.parse(given);
  const changed = changedFields(fieldsOf(await readSoul({ db: tx }, agentId, baseVersion)), fieldsOf(soul));
  const written = { authorId: actor.userId, createdAt: clock.now() };
  await tx.soulVersion.create({ data: { agentId, version, soul, changed, restoredFrom, grown, ...written } });
  return { version };
}

export async function readSoul({ db }: { db: RealmTransaction }, agentId: string, version: number) {
  const found = await db.soulVersion.findUnique({ where: { agentId_version: { agentId, version } } });
  if (!found) throw new WayfolkError("NOT_FOUND", because("noVersion", { version }));
  return found.soul as Soul;
}

/** The newest first. */
export function listSoulVersions({ db }: RealmDeps, agentId: string, take: number, before?: number) {
  return db.soulVersion.findMany({
    where: { agentId, version: { lt: before } },
    select: { version: true, changed: true, restoredFrom: true, grown: true, createdAt: true },
    orderBy: { version: "desc" },
    take,
  });
}
