import { type Draft, echoedBy, type MemoryRecord, shares, tellersOf } from "#cognition";
import type { Transaction } from "#platform";
import type { MemoryProposal } from "../brain/apml/sidecar.ts";
import type { Line } from "../brain/prompt/history.ts";
import type { RuntimeDeps } from "../deps.ts";
import { echoesIn, isMemorable, messageEpisode, type Said } from "./drafts.ts";
import { readMeeting, type Setting, settingOf } from "./setting.ts";
import { sidecarFacts } from "./sidecar-facts.ts";

/** What a turn's model read, and what it proposed to remember. */
export interface TurnMemory {
  recalled: MemoryRecord[];
  window: Line[];
  proposals: MemoryProposal[];
}

/**
 * Records a message that has just been finished, the user's message that it answers, and its sidecar's facts, which
 * it returns. It may be called again for the same message. The caller holds the account's lock.
 */
export async function rememberMessage(
  deps: RuntimeDeps,
  tx: Transaction,
  messageId: string,
  turn?: TurnMemory,
): Promise<Draft[]> {
  const { cognition } = deps;
  const message = await tx.message.findUniqueOrThrow({ where: { id: messageId } });
  const { speaker, parentId, conversationId, depth } = message;
  const asked =
    speaker === "agent" && parentId
      ? await tx.message.findUnique({ where: { id: parentId, speaker: "user" } })
      : null;
  const messages = [...(asked ? [asked] : []), message];
  const known = await tx.memory.findMany({
    where: { messageId: { in: messages.flatMap(({ id, originId }) => (originId ? [id, originId] : id)) } },
  });
  const setting = await readSpeakersSetting(tx, conversationId, known[0]?.circleId);
  if (!setting) return [];
  const { recalled = await cognition.read(tx, message.memoryIds), window = [], proposals = [] } = turn ?? {};
  const earlier = window.filter((line) => line.depth < (asked?.depth ?? depth));
  const unrecorded = earlier.filter((line) => line.offTheRecord);
  const heard = { names: Object.values(setting.names), asked: asked?.text };
  if (unrecorded.length > 0 && echoedBy(message.text, unrecorded, heard).length > 0) {
    await tx.message.updateMany({ where: { id: messageId }, data: { offTheRecord: true } });
    message.offTheRecord = true;
  }

  const drafts: Draft[] = [];
  const exchange: Said[] = [];
  for (const each of messages.filter(isMemorable)) {
    const record = known.find((candidate) => candidate.messageId === each.id);
    if (record?.withdrawnAt) continue;
    const sourceIds = each.speaker === "agent" ? echoesIn(setting, each.text, exchange[0], recalled) : [];
    const draft = { ...messageEpisode(setting, each), sourceIds };
    if (!record) drafts.push(draft);
    else if (record.text !== draft.text) await followContinuation(deps, tx, setting, record.id, draft);
    exchange.push(record ?? draft);
  }
  const findEarlier = earlierTellers(deps, tx, setting, conversationId, earlier);
  const heardAll = exchange.length === messages.length;
  const facts = await sidecarFacts(setting, heardAll ? proposals : [], message.createdAt, {
    exchange,
    recalled,
    findEarlier,
  });
  const { refusedIds } = await cognition.write(tx, setting, [...drafts, ...facts]);
  const refused = drafts.flatMap((draft) => (refusedIds.has(draft.id) ? (draft.messageId ?? []) : []));
  if (refused.length > 0)
    await tx.message.updateMany({ where: { id: { in: refused } }, data: { forgotten: true } });
  return facts;
}

/** An edit, or another answer, belongs to the persona that first spoke, whoever the conversation has now. */
async function readSpeakersSetting(tx: Transaction, conversationId: string, circleId?: string) {
  const meeting = await readMeeting(tx, conversationId);
  if (!meeting || !circleId) return meeting && settingOf(meeting);
  const { personaId } = await tx.memoryCircle.findUniqueOrThrow({ where: { id: circleId } });
  const persona = personaId ? await tx.persona.findUnique({ where: { id: personaId } }) : null;
  return personaId && !persona ? null : settingOf({ ...meeting, persona });
}

/** Finds the records of those lines that say a fact. */
export function earlierTellers(
  deps: RuntimeDeps,
  tx: Transaction,
  { names }: Setting,
  conversationId: string,
  lines: Line[],
) {
  return (fact: string) =>
    recordsOf(deps, tx, conversationId, tellersOf(fact, lines, Object.values(names), shares.echo));
}

async function recordsOf({ cognition }: RuntimeDeps, tx: Transaction, conversationId: string, lines: Line[]) {
  const rows = await tx.memory.findMany({
    where: { conversationId, depth: { in: lines.map(({ depth }) => depth) } },
    select: { id: true },
  });
  const records = await cognition.read(
    tx,
    rows.map(({ id }) => id),
  );
  return lines.map((line) => records.find(({ depth, awake }) => awake && depth === line.depth) ?? null);
}

async function followContinuation(
  { cognition }: RuntimeDeps,
  tx: Transaction,
  { timeZone }: Setting,
  id: string,
  longer: Draft,
) {
  const [record] = await cognition.read(tx, [id]);
  if (!record) return;
  if (await cognition.revives(tx, record, longer.text)) {
    await tx.message.updateMany({ where: { id: longer.messageId }, data: { forgotten: true } });
  } else
    await cognition.extend(tx, record, { text: longer.text, timeZone, sourceIds: longer.sourceIds ?? [] });
}
