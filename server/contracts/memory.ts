export const memoryBanks = ["AGENT_CORE", "AGENT_DYADIC", "WORLD_SHARED"] as const;
export type MemoryBank = (typeof memoryBanks)[number];

export type MemoryKind = "episodic" | "semantic" | "observational";
export type MemoryOrigin = "message" | "sidecar" | "consolidation" | "user" | "outside" | "realm";
export type Withdrawal = "forgotten" | "invalidated" | "deleted";

export const memoryShelves = ["all", "facts", "beliefs", "pinned", "world", "dormant"] as const;

export const replicationStates = ["pending", "synced", "conflict", "invalidated"] as const;
export type ReplicationState = (typeof replicationStates)[number];

export const replicationMoves = {
  sync: { from: ["pending"], to: "synced" },
  clash: { from: ["pending"], to: "conflict" },
  revise: { from: ["synced"], to: "pending" },
  resolve: { from: ["conflict"], to: "pending" },
  invalidate: { from: ["pending", "synced", "conflict"], to: "invalidated" },
} as const satisfies Record<string, { from: readonly ReplicationState[]; to: ReplicationState }>;
export type ReplicationMove = keyof typeof replicationMoves;

/** A date that a text speaks of. `date` is an ISO day, month or year. */
export interface Day {
  phrase: string;
  date: string;
}

/** What Realm can check of a belief, and the stamp of the agent's snapshot when it last did. */
export type RealmCheck = { agentId: string; stamp: string } & (
  | { type: "whereabouts"; where: string }
  | { type: "place"; worldId: string; placeKey: string; name: string }
);

export interface Belief {
  /** From 0 to 1. */
  confidence: number;
  check?: RealmCheck;
}

/** Who may hear a record, by name. */
export type AudienceView =
  | { type: "private"; personaName: string | null }
  | { type: "story"; personaName: string | null; title: string }
  | { type: "world"; worldName: string };

export interface MemoryView {
  id: string;
  agentId: string;
  bank: MemoryBank;
  kind: MemoryKind;
  origin: MemoryOrigin;
  /** Null when it has been erased, or the reader may not read it. */
  text: string | null;
  speakerName: string | null;
  at: string;
  days: Day[];
  audience: AudienceView;
  /** Only a current or a past record is recalled. A candidate waits for a moderator. */
  standing: "current" | "past" | "dormant" | "candidate" | "withdrawn";
  replication: ReplicationState;
  version: number;
  /** How many times it has been said. */
  times: number;
  pinned: boolean;
  corrected: boolean;
  /** Set for a belief. */
  confidence: number | null;
  /** Whether it is the reader's own. */
  own: boolean;
  /** Where it was said, for its owner. */
  message: { id: string; conversationId: string } | null;
}

export interface MemoryPage<View = MemoryView> {
  memories: View[];
  nextCursor: { at: string; id: string } | null;
}

/** What a withdrawal would take with it. */
export interface FallView<View = MemoryView> {
  /** The first of the records that fall, beyond those that were chosen. */
  memories: View[];
  memoryCount: number;
  summaryCount: number;
  /** Messages that still say it, in the branch in view of some chat. */
  standingMessageCount: number;
}

export interface ConflictView {
  ours: string;
  theirs: string;
  /** Names Realm's version, so that a choice is made between the two that were shown. */
  stamp: string;
}

/** What was said on the record and is not yet remembered. */
export interface Learnable {
  conversations: number;
  /** Those of the conversations that keep their memories to themselves. */
  stories: number;
  messages: number;
  /** Messages that are remembered, and from which no facts have been drawn. */
  unmined: number;
  /** About how many tokens the user's model would need to draw facts from both. */
  factTokens: number;
}

export interface LearningProgress {
  messagesLeft: number;
  /** Remembered messages that the model has yet to read for facts. */
  unreviewed: number;
}
