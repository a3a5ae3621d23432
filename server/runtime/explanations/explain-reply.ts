import type { Usage } from "#contracts/frames.ts";
import type { Explanation, PromptPiece } from "#contracts/prompt.ts";
import { hashJson } from "#platform";
import { countTurnTokens } from "../brain/count-tokens.ts";
import { continueRequest } from "../brain/prompt/inserts.ts";
import { memoryPiece } from "../brain/prompt/memory-pieces.ts";
import { insertedPiece, joinPieces, lineText, summaryText } from "../brain/prompt/pieces.ts";
import { Seam } from "../brain/seam.ts";
import { requireMessage } from "../chat/anchors.ts";
import type { RuntimeDeps } from "../deps.ts";
import { readNoteTexts } from "../life/notes.ts";
import { costOf } from "../spending/cost.ts";
import { awake } from "../summaries/dormancy.ts";
import type { PromptRecord, RecordedPart } from "./prompt-record.ts";

/** Puts a reply's prompt together again from its record. Null for a message that no model wrote here. */
export async function explainReply(
  deps: RuntimeDeps,
  userId: string,
  messageId: string,
): Promise<Explanation | null> {
  const { db } = deps;
  const { workflowId, conversationId } = (await requireMessage(db, userId, messageId)).message;
  const row = workflowId && (await db.promptRecord.findUnique({ where: { workflowId } }));
  if (!row) return null;
  const record = row.record as unknown as PromptRecord;
  const [pieces, workflow] = await Promise.all([
    readPieces(deps, conversationId, record),
    db.workflow.findUnique({ where: { id: row.workflowId } }),
  ]);
  const { route, lore, loreOverBudget } = record;
  const usage = (workflow?.usage ?? null) as Usage | null;
  const present = pieces.filter((piece): piece is PromptPiece => piece.text !== null);
  return {
    routeName: route.name,
    model: route.model,
    contextTokens: route.contextTokens,
    pieces,
    exact: hashJson(joinPieces(present)) === record.promptHash,
    lore,
    loreOverBudget,
    usage,
    costUsd: usage && costOf(usage, route.prices),
  };
}

async function readPieces(
  { db, cognition }: RuntimeDeps,
  conversationId: string,
  { parts, lengths }: PromptRecord,
) {
  const serial = { in: parts.flatMap((part) => ("serials" in part ? part.serials : [])) };
  const hash = { in: parts.flatMap((part) => ("textHash" in part ? [part.textHash] : [])) };
  const id = { in: parts.flatMap((part) => ("summaryId" in part ? [part.summaryId] : [])) };
  const memoryIds = parts.flatMap((part) => ("memory" in part ? [part.memory.id] : []));
  const [messages, texts, summaries, memories, notes] = await Promise.all([
    db.message.findMany({ where: { conversationId, serial } }),
    db.promptText.findMany({ where: { conversationId, hash } }),
    db.summary.findMany({ where: { conversationId, id, ...awake } }),
    cognition.read(db, memoryIds),
    readNoteTexts(db, memoryIds),
  ]);
  const bySerial = new Map(messages.map((message) => [Number(message.serial), message]));
  const textsByKey = new Map([
    ...texts.map((row) => [row.hash, row.text] as const),
    ...summaries.map((row) => [row.id, summaryText(row.text)] as const),
  ]);
  const cited = [...memories.filter((record) => record.awake), ...notes];
  function sentOf(serial: number) {
    const message = bySerial.get(serial);
    return message && !message.deletedAt
      ? { ...message, text: message.text.slice(0, lengths[serial]) }
      : null;
  }
  function textOf(part: Exclude<RecordedPart, { serials: number[] }>): string | undefined {
    if ("memory" in part) {
      const text = cited.find(({ id }) => id === part.memory.id)?.text;
      return text && memoryPiece({ ...part.memory, layer: "memory", text })[0]?.text;
    }
    if (!("continues" in part)) return textsByKey.get("textHash" in part ? part.textHash : part.summaryId);
    const reply = sentOf(part.continues);
    return reply
      ? insertedPiece("stage", "system", continueRequest(new Seam(reply.text).echo))[0]?.text
      : undefined;
  }
  return parts.flatMap((part): Explanation["pieces"] => {
    const { layer } = part;
    if (!("serials" in part))
      return [{ layer, speaker: part.speaker, tokens: part.tokens, text: textOf(part) ?? null }];
    return part.serials.map((serial) => {
      const sent = sentOf(serial);
      const { speaker = "user", tokens = 0 } = bySerial.get(serial) ?? {};
      const size = sent && serial in lengths ? countTurnTokens(sent.text) : tokens;
      return { layer, speaker, tokens: size, text: sent && lineText(sent) };
    });
  });
}
