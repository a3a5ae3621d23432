import { type MemoryRecord, shares, tellersOf } from "#cognition";
import type { Transaction } from "#platform";
import type { Line } from "../brain/prompt/history.ts";
import type { Setting } from "../memory/setting.ts";
import { type NewEntry, writeEntry } from "./journal.ts";
import type { LifeNote } from "./notes.ts";
import type { Situation } from "./situation.ts";
import { joinSources, noSources, type Read, type Sources, sourcesOf } from "./sources.ts";

/** Where an agent stands when it acts. */
export interface Offer {
  situation: Situation;
  track: "chat" | "life";
  notes: LifeNote[];
  /** Null where nothing is remembered. */
  setting: Setting | null;
}

/** What a model had before it. */
export interface Shown extends Pick<Offer, "notes" | "setting"> {
  window: Line[];
  recalled: MemoryRecord[];
  names: string[];
  /** Set for a model too small to write APML. */
  heldToSchema?: boolean;
}

/** One turn's acts, as they are carried out. */
export interface Acting extends Offer, Shown {
  workflowId: string;
  why: string;
  /** The message that the turn wrote, under which the chat shows its hooks. */
  replyId: string | null;
}

// A plan comes from the end of a talk, and a chat's window can be a hundred times as long.
const mostLinesRead = 40;

export const isRecorded = ({ offTheRecord, forgotten }: Line) => !offTheRecord && !forgotten;

/** A chat's window holds lines that nothing may keep. Whether these words have no other source. */
export function repeatsUnrecorded({ window, names }: Shown, text: string): boolean {
  const tell = (lines: Line[]) => tellersOf(text, lines, names, shares.ground).length > 0;
  const told = window.filter((line) => isRecorded(line) && line.speaker === "user").slice(-mostLinesRead);
  return tell(window.filter((line) => !isRecorded(line))) && !tell(told);
}

export function readBy({ window, recalled, notes }: Shown): Read[] {
  const lines = window.slice(-mostLinesRead).filter(isRecorded);
  return [
    ...notes,
    ...recalled.map(({ id, text, speaker }) => ({ ...noSources, text, speaker, memoryIds: [id] })),
    ...lines.flatMap(({ id, text, speaker }) =>
      id ? { ...noSources, text, speaker, messageIds: [id] } : [],
    ),
  ];
}

/** The sources of an act's words, and of the reason that the turn gave for it. */
export function sourcesFor(acting: Acting, text: string): Sources {
  const read = readBy(acting);
  return joinSources([text, acting.why].map((words) => sourcesOf(words, read, acting.names)));
}

export function noteInJournal(tx: Transaction, acting: Acting, entry: NewEntry): Promise<void> {
  const { now, life, conversation } = acting.situation;
  const sources = joinSources([sourcesFor(acting, entry.text ?? ""), entry.sources ?? noSources]);
  return writeEntry(tx, now, life.id, {
    why: acting.why,
    conversationId: conversation?.id,
    personaId: conversation?.personaId,
    ...entry,
    sources,
  });
}
