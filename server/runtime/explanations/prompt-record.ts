import type { LoreTrace, PromptPiece } from "#contracts/prompt.ts";
import type { RouteSettings } from "#contracts/route.ts";
import { sha256, type Transaction } from "#platform";
import type { Piece } from "../brain/prompt/pieces.ts";

type Described = Omit<PromptPiece, "text">;

export type RecordedPart =
  | (Described & { textHash: string })
  | (Described & { summaryId: string })
  /** A run of messages. */
  | { layer: PromptPiece["layer"]; serials: number[] };

export interface PromptRecord {
  route: Pick<RouteSettings, "name" | "model" | "contextTokens" | "prices">;
  promptHash: string;
  parts: RecordedPart[];
  /** How long the reply already was, when it was being continued. */
  continuedAt?: { serial: number; characters: number };
  lore: LoreTrace[];
  loreOverBudget: LoreTrace[];
}

/** Messages and summaries are named, not copied, so that deleting them takes their words out of every record. */
export async function savePromptRecord(
  tx: Transaction,
  { workflowId, conversationId }: { workflowId: string; conversationId: string },
  pieces: Piece[],
  facts: Omit<PromptRecord, "parts">,
): Promise<void> {
  const texts = new Map<string, string>();
  const parts: RecordedPart[] = [];
  for (const { layer, speaker, tokens, text, serial, summaryId } of pieces) {
    const last = parts.at(-1);
    if (serial !== undefined) {
      if (last?.layer === layer && "serials" in last) last.serials.push(serial);
      else parts.push({ layer, serials: [serial] });
    } else if (summaryId) parts.push({ layer, speaker, tokens, summaryId });
    else {
      const textHash = sha256(text);
      texts.set(textHash, text);
      parts.push({ layer, speaker, tokens, textHash });
    }
  }
  await tx.$executeRaw`
    WITH texts AS (
      INSERT INTO prompt_texts ("conversationId", hash, text)
      SELECT ${conversationId}::uuid, * FROM unnest(${[...texts.keys()]}::text[], ${[...texts.values()]}::text[])
      ON CONFLICT DO NOTHING
    )
    INSERT INTO prompt_records ("workflowId", "conversationId", record)
    VALUES (${workflowId}::uuid, ${conversationId}::uuid, ${JSON.stringify({ ...facts, parts })}::jsonb)
    ON CONFLICT ("workflowId") DO UPDATE SET record = excluded.record`;
}
