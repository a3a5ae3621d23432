import type { FiredLore } from "#contracts/lore.ts";
import type { Prompt } from "../../models/model-call.ts";
import type { History, Line, StoredSummary } from "./history.ts";
import { fitWindow, tokensOf } from "./history-window.ts";
import { insertsOf, requestIn, withInserts } from "./inserts.ts";
import { memoryPieces } from "./memory-pieces.ts";
import { insertedPiece, joinPieces, linePiece, ownPiece, type Piece, summaryText } from "./pieces.ts";
import { expandIn, type Scene } from "./scene.ts";
import { shorten, shortenedTokens } from "./shorten.ts";
import { examplePieces, systemPieces } from "./system-pieces.ts";

/** Recorded with each turn. Raise it when the same inputs would give another prompt. */
export const promptVersion = 2;

// Shares of the room that the Soul, the notes and the newest message leave.
const mostShares = { lore: 0.6, pins: 0.25, summary: 0.25, memory: 0.4, life: 0.4 };
const mostNoteTokens = 500;
const summaryMargin = 0.7;
// A little example dialogue stays for good, because it is what keeps a voice from drifting.
const lastingExampleShare = 0.05;

export interface AssembledPrompt {
  prompt: Prompt;
  pieces: Piece[];
  window: Line[];
  historyBudgetTokens: number;
  /** How long a summary can be and still find room beside an ordinary message. */
  summaryTokens: number;
  exampleBlocks: number;
  /** Entries that fired, and for which there was no room. */
  loreLeftOut: FiredLore[];
}

/** Fits a prompt into so many tokens, and orders it from what stays the same to what changes every turn. */
export function assemblePrompt(wholeScene: Scene, history: History, budgetTokens: number): AssembledPrompt {
  const ending = endingOf(wholeScene, history);
  const newest = history.lines.slice(-1);
  const wholeRoom =
    budgetTokens - tokensOf([...standingPieces({ ...wholeScene, lore: [] }, []).all, ...ending, ...newest]);
  const memoryTokens = wholeScene.recollections ? memoryBudget(budgetTokens, wholeRoom) : 0;
  const { char } = wholeScene.macros;
  const memories = [
    ...memoryPieces(
      wholeScene.life?.notes ?? [],
      char,
      Math.min(mostNoteTokens, wholeRoom * mostShares.life),
    ),
    ...memoryPieces(wholeScene.recollections ?? [], char, memoryTokens),
  ];
  const room = wholeRoom - tokensOf(memories);

  // Lore is placed from the lowest order up, and the highest matters most.
  const byRank = wholeScene.lore.toReversed();
  const admitted = new Set(takeWhileWithin(byRank, room * mostShares.lore));
  const scene = { ...wholeScene, lore: wholeScene.lore.filter((entry) => admitted.has(entry)) };
  const { opening, closing, inserts, all } = standingPieces(scene, memories);
  const free = budgetTokens - tokensOf([...all, ...ending]);

  const spare = history.whole ? free - tokensOf(history.lines) : 0;
  const blocks = examplePieces(scene);
  const lasting = takeWhileWithin(blocks, Math.min(room, budgetTokens) * lastingExampleShare);
  // A block that has gone stays gone, or it would come and go with the lore and break the prefix each time.
  const allowed = Math.min(takeWhileWithin(blocks, spare).length, history.carry?.exampleBlocks ?? Infinity);
  const examples = blocks.slice(0, Math.max(lasting.length, allowed));

  // Room is kept for every pin and for the longest summary, so that which are used does not move the window.
  const fitsWhole = history.whole && spare >= tokensOf(examples);
  const pins = fitPins(history.pins, room * mostShares.pins);
  const summaries = history.summaries
    .map(summaryPiece)
    .filter(({ tokens }) => tokens <= room * mostShares.summary);
  const reserved = fitsWhole ? 0 : tokensOf(pins) + Math.max(0, ...summaries.map(({ tokens }) => tokens));
  const historyBudgetTokens = free - tokensOf(examples) - reserved;
  const tooLong = (line: Line) => !newest.includes(line) && tokensOf([line, ...newest]) > historyBudgetTokens;
  const lines = history.lines.map((line) =>
    tooLong(line) ? shorten(line, shortenedTokens(budgetTokens)) : line,
  );
  const window = fitWindow({ ...history, lines }, historyBudgetTokens);
  const from = window[0]?.depth ?? 0;
  const cut = !history.whole || window.length < history.lines.length;
  const summary = summaries.find(({ throughDepth }) => throughDepth >= from - 1) ?? summaries.at(-1);

  const messages = window.map((line) => historyPiece(scene, line));
  const turns = [
    ...pins.filter(({ depth }) => depth < from).map((line) => linePiece("pinned", line)),
    ...withInserts([...messages, ...ending], inserts),
  ];
  const pieces = [
    ...opening,
    ...examples,
    ...closing,
    ...(cut && summary ? [summary] : []),
    ...(turns[0]?.speaker === "agent" ? insertedPiece("stage", "system", "The scene opens.") : []),
    ...turns,
    ...(turns.at(-1)?.speaker === "agent" ? insertedPiece("stage", "system", "Go on.") : []),
  ];
  return {
    prompt: joinPieces(pieces),
    pieces,
    window,
    historyBudgetTokens,
    summaryTokens: Math.floor((room + tokensOf(newest)) * mostShares.summary * summaryMargin),
    exampleBlocks: examples.length < blocks.length ? examples.length : Number.MAX_SAFE_INTEGER,
    loreLeftOut: byRank.slice(admitted.size),
  };
}

/** Those of the records or notes for which a prompt had room. */
export function heldIn<Held extends { id: string }>({ pieces }: AssembledPrompt, wanted: Held[]): Held[] {
  return wanted.filter(({ id }) => pieces.some((piece) => piece.memory?.id === id));
}

function endingOf(scene: Scene, history: History): Piece[] {
  const { request } = scene;
  // It shows APML, which a stage note would disarm.
  if (request?.type === "live") return [ownPiece("stage", "user", `[${request.text}]`)];
  const asksToContinue = request?.type === "continue";
  return insertedPiece("stage", "system", requestIn(scene, history)).map((piece) => ({
    ...piece,
    asksToContinue,
  }));
}

/** Memories change with every turn, so they get no more than leaves most of a prompt for a cache. */
function memoryBudget(budgetTokens: number, room: number): number {
  return Math.min(Math.max(budgetTokens * 0.08, 300), 2000, room * mostShares.memory);
}

function standingPieces(scene: Scene, memories: Piece[]) {
  const { opening, closing } = systemPieces(scene);
  const inserts = insertsOf(scene, memories);
  return {
    opening,
    closing,
    inserts,
    all: [...opening, ...closing, ...inserts.flatMap(({ pieces }) => pieces)],
  };
}

function takeWhileWithin<Part extends { tokens: number }>(parts: Part[], budgetTokens: number): Part[] {
  let left = budgetTokens;
  const over = parts.findIndex(({ tokens }) => {
    left -= tokens;
    return left < 0;
  });
  return over < 0 ? parts : parts.slice(0, over);
}

/** Short pins go in whole, and the long ones share what is left. */
function fitPins(pins: Line[], budgetTokens: number): Line[] {
  let left = Math.max(0, budgetTokens);
  const fitted = pins
    .toSorted((a, b) => a.tokens - b.tokens)
    .flatMap((pin, place) => {
      const line = shorten(pin, left / (pins.length - place));
      left = Math.max(0, left - line.tokens);
      return line.text ? line : [];
    });
  return fitted.sort((a, b) => a.depth - b.depth);
}

function summaryPiece({ id, throughDepth, text }: StoredSummary): Piece & { throughDepth: number } {
  return { ...ownPiece("summary", "system", summaryText(text)), summaryId: id, throughDepth };
}

/** A greeting may come with its macros unexpanded, from a chat file or an API client. Any other message is text. */
function historyPiece(scene: Scene, line: Line): Piece {
  const isGreeting = line.depth === 0 && line.speaker === "agent";
  const text = isGreeting || line.hasMacros ? expandIn(scene, line.text) : line.text;
  return linePiece("history", text === line.text ? line : { ...line, text, serial: undefined });
}
