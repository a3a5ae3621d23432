import { LRUCache } from "lru-cache";
import type { PromptRole } from "#contracts/note.ts";
import type { PromptLayer, PromptPiece } from "#contracts/prompt.ts";
import { withoutAsides } from "../../macros/without-asides.ts";
import type { Prompt, Turn } from "../../models/model-call.ts";
import { disarmApml } from "../apml/sidecar.ts";
import { countTurnTokens } from "../count-tokens.ts";
import type { Line } from "./history.ts";
import type { MemoryFrame } from "./memory-pieces.ts";

export interface Piece extends PromptPiece {
  /** Set for a stored message or summary, whose words a prompt's record must not copy. */
  serial?: number;
  summaryId?: string;
  /** Set for a memory, for the same reason. */
  memory?: MemoryFrame;
  /** How much of that message it holds, when not all. */
  characters?: number;
  /** It then quotes the end of the reply, which a record must not copy either. */
  asksToContinue?: boolean;
}

// Most pieces come again on every turn.
const tokenCounts = new LRUCache<string, number>({
  maxSize: 4_000_000,
  sizeCalculation: (_, text) => text.length + 64,
  memoMethod: countTurnTokens,
});

/** A piece in Wayfolk's own words, which may hold APML. */
export function ownPiece(layer: PromptLayer, speaker: Piece["speaker"], text: string): Piece {
  return { layer, speaker, text, tokens: tokenCounts.memo(text) };
}

/** A piece of the system message, or none when there is nothing to say. */
export function systemPiece(layer: PromptLayer, text: string): Piece[] {
  return text.trim() ? [ownPiece(layer, "system", disarmApml(text.trim()))] : [];
}

/** Many chat templates refuse a late system message, so one in the history joins the user's turn as a stage note. */
export function insertedPiece(layer: PromptLayer, role: PromptRole, text: string): Piece[] {
  const words = disarmApml(text.trim());
  if (!words) return [];
  return [role === "system" ? ownPiece(layer, "user", `[${words}]`) : ownPiece(layer, role, words)];
}

export function lineText({ speakerName, text }: Pick<Line, "speakerName" | "text">): string {
  return disarmApml(withoutAsides(speakerName ? `${speakerName}: ${text}` : text));
}

export function linePiece(layer: "history" | "pinned", line: Line): Piece {
  const { speaker, tokens, serial, shortened } = line;
  const characters = shortened ? line.text.length : undefined;
  return { layer, speaker, text: lineText(line), tokens, serial, characters };
}

export function section(title: string, ...lines: (string | undefined)[]): string {
  const body = lines.filter((line) => line?.trim()).join("\n");
  return body && `# ${title}\n${body}`;
}

export const summaryText = (summary: string) => disarmApml(section("Earlier in this conversation", summary));

/** One system message, then alternating turns: the shape that every provider and chat template accepts. */
export function joinPieces(pieces: Pick<Piece, "layer" | "speaker" | "text">[]): Prompt {
  const system: string[] = [];
  const turns: Turn[] = [];
  let recurringTurns: number | undefined;
  for (const { layer, speaker, text } of pieces) {
    const last = turns.at(-1);
    if (speaker === "system") system.push(text);
    else if (last?.speaker === speaker) last.text += `\n\n${text}`;
    else turns.push({ speaker, text });
    // Whatever stands among the messages will have moved by the next turn.
    if (last && layer !== "history" && layer !== "pinned") recurringTurns ??= turns.length - 1;
  }
  return { system: system.join("\n\n"), turns, recurringTurns: recurringTurns ?? turns.length };
}
