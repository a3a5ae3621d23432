/** What a moderator did to a user's memories. It names records and never copies their words. */
export interface NoticeContent {
  type:
    | "memory.invalidated"
    | "memory.glass-broken"
    | "memory.withheld"
    | "memory.report-dismissed"
    | "memory.admitted"
    | "memory.refused"
    | "memory.conflict-resolved";
  /** Null when it came from Realm. */
  moderatorName: string | null;
  reason: string;
  /** The agent of the first record. */
  agentId: string;
  /** The first few. */
  memoryIds: string[];
  count: number;
}
