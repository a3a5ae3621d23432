import type { Usage } from "#contracts/frames.ts";
import type { Explanation, PromptPiece } from "#contracts/prompt.ts";
import type { Prices } from "#contracts/route.ts";
import { hashJson, type Platform } from "#platform";
import { joinPieces, lineText, summaryText } from "../brain/prompt/pieces.ts";
import { requireMessage } from "../chat/anchors.ts";
import type { PromptRecord } from "./prompt-record.ts";

/** Puts a reply's prompt together again from its record. Null for a message that no model wrote here. */
export async function explainReply(
  platform: Platform,
  userId: string,
  messageId: string,
): Promise<Explanation | null> {
  const { db } = platform;
  const { workflowId, conversationId } = (await requireMessage(db, userId, messageId)).message;
  const row = workflowId && (await db.promptRecord.findUnique({ where: { workflowId } }));
  if (!row) return null;
  const record = row.record as unknown as PromptRecord;
  const [pieces, workflow] = await Promise.all([
    readPieces(platform, conversationId, record),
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

async function readPieces({ db }: Platform, conversationId: string, { parts, continuedAt }: PromptRecord) {
  const serial = { in: parts.flatMap((part) => ("serials" in part ? part.serials : [])) };
  const hash = { in: parts.flatMap((part) => ("textHash" in part ? [part.textHash] : [])) };
  const id = { in: parts.flatMap((part) => ("summaryId" in part ? [part.summaryId] : [])) };
  const [messages, texts, summaries] = await Promise.all([
    db.message.findMany({ where: { conversationId, serial } }),
    db.promptText.findMany({ where: { conversationId, hash } }),
    db.summary.findMany({ where: { conversationId, id } }),
  ]);
  const bySerial = new Map(messages.map((message) => [Number(message.serial), message]));
  const textsByKey = new Map([
    ...texts.map((row) => [row.hash, row.text] as const),
    ...summaries.map((row) => [row.id, summaryText(row.text)] as const),
  ]);
  return parts.flatMap((part): Explanation["pieces"] => {
    if (!("serials" in part)) {
      const { layer, speaker, tokens } = part;
      return [
        {
          layer,
          speaker,
          tokens,
          text: textsByKey.get("textHash" in part ? part.textHash : part.summaryId) ?? null,
        },
      ];
    }
    return part.serials.map((each) => {
      const message = bySerial.get(each);
      const end = each === continuedAt?.serial ? continuedAt.characters : undefined;
      const text =
        message && !message.deletedAt ? lineText({ ...message, text: message.text.slice(0, end) }) : null;
      return { layer: part.layer, speaker: message?.speaker ?? "user", tokens: message?.tokens ?? 0, text };
    });
  });
}

function costOf({ inputTokens, cachedTokens, outputTokens }: Usage, prices: Prices = {}): number | null {
  const { input, output, cached = input } = prices;
  if (input === undefined || output === undefined || cached === undefined) return null;
  return ((inputTokens - cachedTokens) * input + cachedTokens * cached + outputTokens * output) / 1_000_000;
}
