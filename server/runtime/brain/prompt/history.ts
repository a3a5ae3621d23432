import type { LoreTimers } from "#contracts/lore.ts";
import type { Turn } from "../../models/model-call.ts";

/** A message that the model may read. */
export interface Line extends Turn {
  depth: number;
  tokens: number;
  speakerName?: string | null;
  /** These two name a stored message. */
  id?: string;
  serial?: number;
  /** Set for one whose memory was withdrawn. */
  forgotten?: boolean;
  /** Set when `text` is only the start of that message. */
  shortened?: boolean;
  /** Set for one that must not be remembered, even second-hand. */
  offTheRecord?: boolean;
  /** For a client's own instruction among the messages. */
  hasMacros?: boolean;
}

/** What a reply hands on to the next turn of its branch. A swipe starts again from the reply before. */
export interface Carry {
  windowFrom: number;
  exampleBlocks: number;
  /** How many messages the agent had sent before this one. */
  agentMessages: number;
  loreTimers: LoreTimers;
}

export interface StoredSummary {
  id: string;
  throughDepth: number;
  text: string;
}

/** The end of a conversation, oldest first, and what stands in for the rest. */
export interface History {
  lines: Line[];
  /** Whether nothing comes before the first line. */
  whole: boolean;
  /** False when the client keeps the history, and nothing can be carried from turn to turn. */
  stored: boolean;
  agentMessages: number;
  greetingIndex: number;
  lastWroteAt?: Date;
  carry?: Carry;
  pins: Line[];
  summaries: StoredSummary[];
}
