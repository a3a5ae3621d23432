import type { FiredLore } from "#contracts/lore.ts";
import type { LoreTrace, PromptPiece } from "#contracts/prompt.ts";
import type { RouteSettings } from "#contracts/route.ts";
import { storable } from "#contracts/text.ts";
import { gathered, Prisma, sha256, type Transaction } from "#platform";
import type { Line } from "../brain/prompt/history.ts";
import type { MemoryFrame } from "../brain/prompt/memory-pieces.ts";
import type { Piece } from "../brain/prompt/pieces.ts";

type Described = Omit<PromptPiece, "text">;

export type RecordedPart =
  | (Described & { textHash: string })
  | (Described & { summaryId: string })
  | (Described & { memory: MemoryFrame })
  /** The request to go on with the message of this serial. */
  | (Described & { continues: number })
  /** A run of messages. */
  | { layer: PromptPiece["layer"]; serials: number[] };

export interface PromptRecord {
  route: Pick<RouteSettings, "name" | "model" | "contextTokens" | "prices">;
  promptHash: string;
  parts: RecordedPart[];
  /** By serial, how much was sent of each message that was shortened, or that has been continued since. */
  lengths: Record<number, number>;
  lore: LoreTrace[];
  loreOverBudget: LoreTrace[];
}

export function loreTraceOf({ bookName, entryId, title, tokens, cause }: FiredLore): LoreTrace {
  return { bookName, entryId, title, tokens, cause };
}

const addRecord = gathered<{
  workflowId: string;
  conversationId: string;
  record: PromptRecord;
  texts: object;
}>(
  '"workflowId" uuid, "conversationId" uuid, record jsonb, texts jsonb',
  Prisma.sql`
    WITH added AS (
      INSERT INTO prompt_texts ("conversationId", hash, text)
      SELECT "conversationId", key, value FROM given, jsonb_each_text(texts) ON CONFLICT DO NOTHING
    )
    INSERT INTO prompt_records ("workflowId", "conversationId", record) SELECT "workflowId", "conversationId", record FROM given
    ON CONFLICT ("workflowId") DO UPDATE SET record = excluded.record`,
);

/** Messages, summaries and memories are named, not copied, so that deleting them takes their words out of every record. */
export async function savePromptRecord(
  tx: Transaction,
  { workflowId, conversationId }: { workflowId: string; conversationId: string },
  pieces: Piece[],
  { continued, ...facts }: Omit<PromptRecord, "parts" | "lengths"> & { continued?: Line },
): Promise<void> {
  const texts = new Map<string, string>();
  const parts: RecordedPart[] = [];
  const lengths = continued?.serial ? { [continued.serial]: continued.text.length } : {};
  for (const {
    layer,
    speaker,
    tokens,
    text,
    serial,
    summaryId,
    memory,
    characters,
    asksToContinue,
  } of pieces) {
    const last = parts.at(-1);
    if (serial !== undefined) {
      if (characters !== undefined) lengths[serial] = characters;
      if (last?.layer === layer && "serials" in last) last.serials.push(serial);
      else parts.push({ layer, serials: [serial] });
    } else if (summaryId) parts.push({ layer, speaker, tokens, summaryId });
    else if (memory) parts.push({ layer, speaker, tokens, memory });
    else if (asksToContinue && continued?.serial)
      parts.push({ layer, speaker, tokens, continues: continued.serial });
    else {
      const textHash = sha256(text);
      texts.set(textHash, storable(text));
      parts.push({ layer, speaker, tokens, textHash });
    }
  }
  const record = { ...facts, parts, lengths };
  await addRecord(tx, { workflowId, conversationId, record, texts: Object.fromEntries(texts) });
}
