import type { Edit } from "#contracts/edit.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Persona, PersonaFields } from "#contracts/persona.ts";
import { announce, inAccount, type Platform, refuseStaleEdit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { eraseRecords } from "../memory/erase.ts";

const shown = { id: true, name: true, description: true, isDefault: true };

export function listPersonas({ db }: Platform, userId: string): Promise<Persona[]> {
  return db.persona.findMany({
    where: { userId },
    select: shown,
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
}

export function createPersona(platform: Platform, userId: string, persona: Persona): Promise<void> {
  return changePersona(platform, userId, persona.id, async (tx) => {
    await tx.persona.createMany({
      data: [{ ...persona, userId, createdAt: platform.clock.now() }],
      skipDuplicates: true,
    });
    await requirePersona(tx, userId, persona.id);
    if (persona.isDefault) await clearOtherDefaults(tx, userId, persona.id);
  });
}

export function updatePersona(platform: Platform, userId: string, id: string, edit: Edit<PersonaFields>) {
  return changePersona(platform, userId, id, async (tx) => {
    refuseStaleEdit<PersonaFields>(await requirePersona(tx, userId, id), edit);
    await tx.persona.update({ where: { id }, data: edit.changes });
    if (edit.changes.isDefault) await clearOtherDefaults(tx, userId, id);
  });
}

/** Its conversations go on under the account's own name. What agents remember of it is erased. */
export async function deletePersona(deps: RuntimeDeps, userId: string, id: string): Promise<void> {
  await changePersona(deps, userId, id, async (tx) => {
    await requirePersona(tx, userId, id);
    const left = await tx.conversationAnchor.updateManyAndReturn({
      where: { userId, personaId: id },
      data: { personaId: null, revision: { increment: 1 } },
      select: { id: true },
    });
    await tx.persona.delete({ where: { id } });
    await announce(
      tx,
      deps.clock,
      userId,
      left.map(({ id }) => ({ subject: "conversation", subjectId: id })),
    );
  });
  await eraseRecords(deps, { userId, where: { circle: { personaId: id } } });
}

function changePersona(
  { db, clock }: Platform,
  userId: string,
  id: string,
  change: (tx: Transaction) => Promise<void>,
): Promise<void> {
  return inAccount(db, userId, async (tx) => {
    await change(tx);
    await announce(tx, clock, userId, [{ subject: "library", subjectId: id }]);
  });
}

async function requirePersona(tx: Transaction, userId: string, id: string): Promise<Persona> {
  const persona = await tx.persona.findUnique({ where: { id, userId }, select: shown });
  if (!persona) throw new WayfolkError("NOT_FOUND");
  return persona;
}

async function clearOtherDefaults(tx: Transaction, userId: string, id: string): Promise<void> {
  await tx.persona.updateMany({
    where: { userId, isDefault: true, id: { not: id } },
    data: { isDefault: false },
  });
}
