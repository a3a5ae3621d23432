import type { Failure } from "./errors.ts";
import type { HookEnding, HookView } from "./hook.ts";
import type { Presentation } from "./presentation.ts";

/** One agent with one user, or the agent's own day, on public context only. */
export const lifeScopes = ["relationship", "world"] as const;
export type LifeScope = (typeof lifeScopes)[number];

export const cadences = ["off", "low", "medium", "high"] as const;
export type Cadence = (typeof cadences)[number];
export type LivingCadence = Exclude<Cadence, "off">;

export const paces = {
  low: { everyMinutes: 120, spacingMinutes: 60 },
  medium: { everyMinutes: 60, spacingMinutes: 30 },
  high: { everyMinutes: 30, spacingMinutes: 15 },
} as const satisfies Record<LivingCadence, object>;

export const lifeLimits = {
  defaultDailyTokens: 20_000,
  leastDailyTokens: 3000,
  mostDailyTokens: 10_000_000,
  pendingHooks: 50,
  daysAhead: 400,
  reasonCharacters: 300,
} as const;

/** What holds for all of one user's agents. Equal quiet times mean no quiet hours. */
export interface LifePreferences {
  quietFrom: string;
  quietTo: string;
  dailyTokens: number;
  mostUnanswered: number;
}

export const defaultLifePreferences: LifePreferences = {
  quietFrom: "22:00",
  quietTo: "08:00",
  dailyTokens: 100_000,
  mostUnanswered: 2,
};

/** Why a life that is on is not doing all that it could. */
export type Standstill =
  "paused" | "noModel" | "noConversation" | "capReached" | "budgetSpent" | "quietHours" | "unanswered";

export interface LifeView {
  scope: LifeScope;
  cadence: Cadence;
  dailyTokens: number;
  spentTokens: number;
  /** Kept for the hooks that fall due later today. */
  setAsideTokens: number;
  resetsAt: string;
  nextTickAt: string | null;
  standstill: Standstill | null;
}

export interface LifeOverview {
  relationship: LifeView;
  /** Null for anyone who may not edit the agent. */
  world: LifeView | null;
  /** The companion chat that the agent would write in. */
  conversationId: string | null;
  /** The route that Life would run on, with the most that a million of its tokens can cost in US dollars. */
  route: { name: string; usdPerMillion: number | null } | null;
  /** What all of the user's agents together may spend in a day. */
  userDailyTokens: number;
}

/** What an agent is doing, by its own word or else by its routine. */
export interface AgentStatus {
  activity: string;
  until: string;
}

/** What a chat's side panel shows. */
export interface LifeGlance {
  cadence: Cadence;
  status: AgentStatus | null;
  /** Set when a life turn has changed it since the user last wrote. */
  emotion: Presentation["emotion"] | null;
  /** The soonest few. */
  hooks: HookView[];
  /** How many entries "While you were away" has. */
  news: number;
}

export const journalTypes = [
  "rested",
  "reflected",
  "remembered",
  "felt",
  "busy",
  "planned",
  "moved",
  "canceled",
  "wrote",
  "caughtUp",
  /** A hook that was not admitted, or did not deliver. */
  "dropped",
  /** A life turn whose model failed, or whose answer was rejected. */
  "stumbled",
  "budgetSpent",
] as const;
export type JournalType = (typeof journalTypes)[number];

export interface JournalFacts {
  emotion?: Presentation["emotion"];
  /** The end of an activity. */
  until?: string;
  /** A hook's time. */
  dueAt?: string;
  ending?: HookEnding;
  failure?: Failure;
  byUser?: boolean;
  inChat?: boolean;
}

export interface JournalEntry extends JournalFacts {
  id: string;
  at: string;
  type: JournalType;
  /** The thought, the fact, the activity, the hook's reason or the start of the message. */
  text: string;
  /** In the agent's own words. For a hook's message it is the hook's reason. */
  why: string;
  /** Set for a message. */
  message: { id: string; conversationId: string } | null;
}
