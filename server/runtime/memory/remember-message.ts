import type { Draft, MemoryRecord } from "#cognition";
import type { MessageRow, Transaction } from "#platform";
import type { MemoryProposal } from "../brain/apml/sidecar.ts";
import type { RuntimeDeps } from "../deps.ts";
import { echoesIn, isMemorable, messageEpisode, type Said, sidecarFact, wordsOf } from "./drafts.ts";
import { readSetting, type Setting } from "./setting.ts";

/** What a turn's model read from memory, and what it proposed to add. */
export interface TurnMemory {
  recalled: MemoryRecord[];
  proposals: MemoryProposal[];
}

// How far back a sidecar's fact may have been heard.
const nearDepths = 40;

/**
 * Records a message that has just been finished, the user's message that it answers, and its sidecar's facts. It
 * may be called again for the same message. The caller holds the account's lock.
 */
export async function rememberMessage(
  deps: RuntimeDeps,
  tx: Transaction,
  messageId: string,
  turn?: TurnMemory,
): Promise<Draft[]> {
  const { cognition } = deps;
  const message = await tx.message.findUnique({ where: { id: messageId } });
  const setting = message && (await readSetting(tx, message.conversationId));
  if (!setting) return [];
  const { speaker, parentId } = message;
  const asked =
    speaker === "agent" &&
    parentId &&
    (await tx.message.findUnique({ where: { id: parentId, speaker: "user" } }));
  const messages = [...(asked ? [asked] : []), message].filter(isMemorable);
  const stored = await tx.memory.findMany({ where: { messageId: { in: messages.map(({ id }) => id) } } });
  const recalled = turn?.recalled ?? (await cognition.read(tx, message.memoryIds));
  const drafts: Draft[] = [];
  const exchange: Said[] = [];
  for (const each of messages) {
    const record = stored.find((known) => known.messageId === each.id);
    const told = [...exchange, ...recalled];
    if (record?.withdrawnAt) continue;
    if (record) {
      if (record.text !== wordsOf(each.text))
        await followContinuation(deps, tx, setting, record.id, each, told);
      exchange.push(record);
    } else {
      const sourceIds = each.speaker === "agent" ? echoesIn(setting, each.text, told) : [];
      const draft = { ...messageEpisode(setting, each), sourceIds };
      drafts.push(draft);
      exchange.push(draft);
    }
  }
  const proposals = exchange.length === (asked ? 2 : 1) ? (turn?.proposals ?? []) : [];
  const read = proposals.length > 0 ? [...(await readNear(deps, tx, message)), ...recalled] : [];
  const facts = proposals.map((proposal) =>
    sidecarFact(setting, proposal, message.createdAt, exchange, read),
  );
  const { refusedIds } = await cognition.write(tx, setting, [...drafts, ...facts]);
  if (drafts.some((draft) => draft.messageId === messageId && refusedIds.has(draft.id))) {
    await tx.message.updateMany({ where: { id: messageId }, data: { forgotten: true } });
  }
  return facts;
}

async function readNear({ cognition }: RuntimeDeps, tx: Transaction, { conversationId, depth }: MessageRow) {
  const near = await tx.memory.findMany({
    where: { conversationId, depth: { gte: depth - nearDepths, lt: depth - 1 } },
    select: { id: true },
    orderBy: { depth: "desc" },
    take: 4 * nearDepths,
  });
  const records = await cognition.read(
    tx,
    near.map(({ id }) => id),
  );
  return records.filter(({ awake }) => awake);
}

/** A record's sources are fixed, so a continuation that draws on more of them is not added to it. */
async function followContinuation(
  { cognition }: RuntimeDeps,
  tx: Transaction,
  setting: Setting,
  recordId: string,
  message: MessageRow,
  told: Said[],
): Promise<void> {
  const [record] = await cognition.read(tx, [recordId]);
  const text = wordsOf(message.text);
  if (!record || echoesIn(setting, text, told).length > echoesIn(setting, record.text, told).length) return;
  if (await cognition.revives(tx, record, text)) {
    await tx.message.updateMany({ where: { id: message.id }, data: { forgotten: true } });
  } else await cognition.reword(tx, record, { text, timeZone: setting.timeZone });
}
