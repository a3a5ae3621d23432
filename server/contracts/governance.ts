import type { MemoryView } from "./memory.ts";
import type { NoticeContent } from "./notice.ts";

/** How long a break-glass lets its moderator read. */
export const glassOpenMs = 60 * 60_000;

export interface GovernedMemory extends MemoryView {
  userName: string;
  /** Null for a private agent, while the record is sealed. */
  agentName: string | null;
  /** Whether it has words that this moderator may not read. */
  sealed: boolean;
}

export interface LoggedAction {
  id: string;
  type: NoticeContent["type"];
  reason: string;
  at: string;
  moderatorName: string;
  userNames: string[];
  /** The first of the records. */
  memoryId: string | null;
  memoryCount: number;
  /** Messages that still say what it invalidated, and still reach prompts. */
  standingMessageCount: number;
}
