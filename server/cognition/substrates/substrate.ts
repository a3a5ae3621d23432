// A substrate only ranks. Cognition keeps the records, their audience and their withdrawal, and checks every id it gets back.

/** A circle as Postgres had it when the question was asked. */
export interface CircleState {
  id: string;
  /** A copy made under another generation holds records that have left, and must be made afresh. */
  generation: number;
  /** The `seq` of its newest change. */
  head: number;
}

/** The present state of a record. A later entry with the same id replaces the earlier one. */
export interface Entry {
  id: string;
  seq: number;
  kind: "episodic" | "semantic" | "observational";
  /** Empty once the record has been withdrawn: the substrate must then drop its copy. */
  text: string;
  /** Null unless it is episodic. */
  speakerName: string | null;
  at: Date;
  /** The ISO dates that words like "tomorrow" in it meant. */
  days: string[];
  /** A message's neighbours are near its depth in the same conversation. Swipes share a depth. */
  conversationId: string | null;
  depth: number | null;
}

export interface Question {
  /** The only circles that may be searched. */
  circles: CircleState[];
  /** What was just said. */
  text: string;
  /** What was said before it, which helps with "and where was that?". It may be empty. */
  context: string;
  now: Date;
  timeZone: string;
  limit: number;
  /** Records not to return, because they have been tried. */
  exceptIds: string[];
  /** Messages not to return, because the prompt holds them anyway. */
  exceptFrom?: { conversationId: string; depth: number };
}

export interface Substrate {
  /** The ids of the best records, best first. It calls no language model. */
  rank(question: Question): Promise<string[]>;
  /** Gets ready for a question about these circles. */
  warm(circles: CircleState[]): void;
  /** Does the slow work that new records need, for users who consent. The worker calls it every few seconds. */
  catchUp(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
