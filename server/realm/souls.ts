import { WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { type Soul, type SoulInput, soulSchema } from "#contracts/soul.ts";
import { changedFields, fieldsOf } from "#contracts/soul-fields.ts";
import { requireAuthorship } from "./agents.ts";
import type { Command, RealmDeps, RealmTransaction } from "./deps.ts";
import { runCommand } from "./run-command.ts";

/** Adds a version of the Soul, provided that `baseVersion` is still the newest. */
export function reviseSoul(
  deps: RealmDeps,
  command: Command,
  input: { agentId: string; baseVersion: number; soul: SoulInput; restoredFrom?: number },
) {
  const { agentId, baseVersion, restoredFrom } = input;
  return runCommand(deps, command, { name: "reviseSoul", input }, async (tx) => {
    await requireAuthorship(tx, command.actor, agentId);
    const version = baseVersion + 1;
    const { count } = await tx.agent.updateMany({
      where: { id: agentId, soulVersion: baseVersion },
      data: { soulVersion: version, revision: { increment: 1 } },
    });
    if (count === 0) throw new WayfolkError("EDIT_CONFLICT", "soul");
    const soul = soulSchema.parse(input.soul);
    const changed = changedFields(fieldsOf(await readSoul({ db: tx }, agentId, baseVersion)), fieldsOf(soul));
    const written = { authorId: command.actor.userId, createdAt: deps.clock.now() };
    await tx.soulVersion.create({ data: { agentId, version, soul, changed, restoredFrom, ...written } });
    return { version };
  });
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
    select: { version: true, changed: true, restoredFrom: true, createdAt: true },
    orderBy: { version: "desc" },
    take,
  });
}
