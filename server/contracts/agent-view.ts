import type { GrowthContract } from "./growth.ts";
import type { Routine } from "./routine.ts";

/** An agent as a screen shows it, in the reader's language. */
export interface AgentView {
  id: string;
  handle: string;
  name: string;
  tagline: string;
  /** The address of a small square picture. */
  portrait: string;
  /** The address of an upright picture, for the gallery. */
  poster: string;
  tags: string[];
  conversationStarters: string[];
  /** Whether it greets in HTML, or its Soul asks for some. */
  usesHtml: boolean;
  shared: boolean;
  mayEdit: boolean;
  /** Why it is not in the reader's library, although their conversations with it go on. */
  gone: "deleted" | "withdrawn" | null;
  world: { name: string; tagline: string; cover: string; accentHue: number; utcOffsetMinutes: number };
  place: { name: string; description: string } | null;
  createdAt: string;
}

/** How many agents one call lists or looks up, at most. */
export const agentPageSize = 60;

export const historyPageSize = 30;

/** One field's way from one version of a Soul to another. */
export interface FieldDiff {
  path: string;
  pieces: { change: "kept" | "added" | "removed"; text: string }[];
  /** Set for the growth contract, which a screen words in its own language. */
  contracts?: { before: GrowthContract; after: GrowthContract };
  /** Likewise for a routine. */
  routines?: { before: Routine; after: Routine };
}
