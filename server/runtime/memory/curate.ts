// What a user does to their own records.
import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { Addition } from "#contracts/memory-requests.ts";
import { because } from "#contracts/reasons.ts";
import { inAccount, recordAudit, type Transaction } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { placeCheck } from "../worldview/realm-checks.ts";
import { refuseWithdrawn, requireMeeting, requireOwn, requireReadable } from "./access.ts";
import { hideMessages, messagesSaying } from "./forget-messages.ts";
import { hasConsent, settingOf } from "./setting.ts";
import { withdraw } from "./withdraw.ts";

const audit = ({ clock }: RuntimeDeps, tx: Transaction, userId: string, type: string, memoryId: string) =>
  recordAudit(tx, clock, userId, { category: "memory", type, causeId: memoryId, payload: {} });

export function addMemory(deps: RuntimeDeps, account: Account, addition: Addition): Promise<void> {
  const { id, text, confidence, agentId } = addition;
  return inAccount(deps.db, account.id, async (tx) => {
    const setting = settingOf(await requireMeeting(tx, account, addition));
    if (!setting || !(await hasConsent(tx, account.id))) throw new WayfolkError("MEMORY_OFF");
    const earlier = await tx.memory.findUnique({ where: { id } });
    if (earlier?.userId === account.id && earlier.origin === "user") return;
    if (earlier) throw new WayfolkError("IDEMPOTENCY_KEY_REUSED");
    const belief =
      confidence === undefined ? undefined : { confidence, check: await placeCheck(tx, agentId, text) };
    const kind = belief ? "observational" : "semantic";
    await deps.cognition.write(tx, setting, [
      { id, kind, origin: "user", bank: "AGENT_CORE", text, belief, at: deps.clock.now() },
    ]);
    await audit(deps, tx, account.id, "memory.added", id);
  });
}

/** What said the same, and what was concluded from the wrong words, goes. */
export async function correctMemory(
  deps: RuntimeDeps,
  account: Account,
  { id, text, version }: { id: string; text: string; version: number },
): Promise<void> {
  const { cognition } = deps;
  const userId = account.id;
  async function requireCorrectable(tx: Transaction) {
    const record = refuseWithdrawn(await requireOwn(deps, tx, userId, id));
    if (record.kind === "episodic") throw new WayfolkError("BAD_INPUT", because("episodeIsVerbatim"));
    if (record.bank === "WORLD_SHARED") throw new WayfolkError("BAD_INPUT", because("worldRecordIsFixed"));
    if (record.text !== text && record.version !== version) throw new WayfolkError("EDIT_CONFLICT");
    if (!(await hasConsent(tx, userId))) throw new WayfolkError("MEMORY_OFF");
    return record;
  }
  if ((await requireCorrectable(deps.db)).text === text) return;
  await withdraw(deps, {
    withdrawal: "forgotten",
    causeId: id,
    actorId: userId,
    rewordedId: id,
    async findFall(tx) {
      const { circleId, claim } = await requireCorrectable(tx);
      const twins = await tx.memory.findMany({ where: { circleId, claim }, select: { id: true } });
      const twinIds = twins.map((twin) => twin.id);
      const ancestors = await tx.memorySource.findMany({ where: { memoryId: id } });
      const kept = [id, ...ancestors.map(({ sourceId }) => sourceId)];
      const fall = await cognition.findDependants(tx, twinIds);
      // The corrected record may itself derive from one that said the same, and must outlive it.
      return fall.flatMap((falling) =>
        falling.id === id ? [] : { ...falling, silenced: falling.silenced || kept.includes(falling.id) },
      );
    },
    async finish(tx) {
      const record = await requireCorrectable(tx);
      await cognition.reword(tx, record, { text, timeZone: account.timeZone ?? "UTC", corrected: true });
      await audit(deps, tx, userId, "memory.corrected", id);
    },
  });
}

export function pinMemory(deps: RuntimeDeps, userId: string, id: string, pinned: boolean): Promise<void> {
  return inAccount(deps.db, userId, async (tx) => {
    const record = refuseWithdrawn(await requireOwn(deps, tx, userId, id));
    if (record.bank === "WORLD_SHARED") throw new WayfolkError("BAD_INPUT", because("worldRecordIsFixed"));
    await deps.cognition.pin(tx, record, pinned);
  });
}

/** With `hideMessages`, the user's messages that say it are left out of prompts too. */
export async function forgetMemory(
  deps: RuntimeDeps,
  userId: string,
  request: { id: string; hideMessages: boolean },
) {
  const { id } = request;
  await withdraw(deps, {
    withdrawal: "forgotten",
    causeId: id,
    actorId: userId,
    async findFall(tx) {
      const { withdrawnAt } = await requireOwn(deps, tx, userId, id);
      return withdrawnAt ? deps.cognition.findDependants(tx, [id]) : deps.cognition.findFall(tx, [id]);
    },
    async finish(tx, fall) {
      const own = fall.filter((falling) => falling.userId === userId);
      if (request.hideMessages) await hideMessages(tx, deps.clock, messagesSaying(own));
    },
  });
}

/** Lets moderators read the record until they have dealt with it. */
export async function reportMemory(deps: RuntimeDeps, account: Account, memoryId: string, reason: string) {
  refuseWithdrawn(await requireReadable(deps, account, memoryId));
  await inAccount(deps.db, account.id, async (tx) => {
    const open = { memoryId, reporterId: account.id, closedAt: null };
    if ((await tx.memoryReport.updateMany({ where: open, data: { reason } })).count > 0) return;
    await tx.memoryReport.create({ data: { ...open, id: newId(), reason, createdAt: deps.clock.now() } });
    await audit(deps, tx, account.id, "memory.reported", memoryId);
  });
}
