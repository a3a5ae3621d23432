import * as z from "zod";
import { lorePositions } from "./lore-positions.ts";
import { type PromptRole, promptRoles } from "./note.ts";
import { labelSchema, textSchema } from "./text.ts";

export type LorePosition = (typeof lorePositions)[number];

/** How many of an entry's secondary keys must be present. */
export const secondaryRules = ["any", "notAll", "none", "all"] as const;

const words = z.array(textSchema).default([]);
const count = z.int().min(0).max(1_000_000);
const flag = z.boolean().default(false);

/** A setting that is null follows the book's. Timers count messages. */
export const loreEntrySchema = z.object({
  title: textSchema.default(""),
  /** Stored as written, with its macros and decorators. */
  content: textSchema.default(""),
  enabled: z.boolean().default(true),
  constant: flag,
  keys: words,
  /** The secondary keys count only while this is on. */
  selective: z.boolean().default(true),
  secondaryKeys: words,
  secondaryRule: z.enum(secondaryRules).default("any"),
  scanDepth: count.nullable().default(null),
  caseSensitive: z.boolean().nullable().default(null),
  wholeWords: z.boolean().nullable().default(null),
  probability: z.number().min(0).max(100).default(100),
  order: z.number().default(100),
  ignoreBudget: flag,
  position: z.enum(lorePositions).default("beforeCharacter"),
  depth: count.default(4),
  role: z.enum(promptRoles).default("system"),
  outlet: textSchema.default(""),
  groups: words,
  groupWeight: z.number().min(0).default(100),
  groupOverride: flag,
  groupScoring: flag,
  excludeRecursion: flag,
  preventRecursion: flag,
  /** Above zero, the entry fires only through other entries, once the lower levels have run out. */
  recursionLevel: count.default(0),
  sticky: count.default(0),
  cooldown: count.default(0),
  delay: count.default(0),
});
export type LoreEntry = z.infer<typeof loreEntrySchema>;

export const lorebookSettingsSchema = z.object({
  scanDepth: count.default(2),
  /** The share of the context that lore may take. */
  budgetPercent: z.number().min(1).max(100).default(25),
  recursive: z.boolean().default(true),
  /** Null goes on until nothing is new. */
  recursionSteps: count.nullable().default(null),
  caseSensitive: flag,
  wholeWords: z.boolean().default(true),
  /** Puts keyed entries beside the newest message, wherever they ask to go, which keeps the prompt's prefix. */
  latePlacement: flag,
});
export type LorebookSettings = z.infer<typeof lorebookSettingsSchema>;

export type LoreCause =
  | { type: "constant" | "sticky" | "decorator" }
  /** `foundIn` is the title of the entry whose content held the key, or null for the conversation. */
  | { type: "key"; key: string; foundIn: string | null };

/** An entry that goes into a prompt. */
export interface FiredLore {
  bookName: string;
  entryId: string;
  title: string;
  /** With its macros expanded and its decorators removed. */
  text: string;
  tokens: number;
  cause: LoreCause;
  position: LorePosition | "late";
  depth: number;
  role: PromptRole;
  outlet: string;
}

/** Why an entry that had a cause to fire did not. */
export type LoreObstacle =
  | { type: "disabled" | "cooldown" | "budget" | "recursionOnly" | "noRecursion" }
  | { type: "delay"; messages: number }
  | { type: "decorator"; name: string }
  | { type: "secondaryKeys"; rule: LoreEntry["secondaryRule"]; keys: string[] }
  | { type: "group"; group: string; winner: string }
  | { type: "probability"; percent: number };

/** For each entry that is sticky or cooling down: how long the conversation was when it fired. */
export type LoreTimers = Record<string, number>;

export const lorebookFieldsSchema = lorebookSettingsSchema.extend({ name: labelSchema, everywhere: flag });
export type LorebookFields = z.infer<typeof lorebookFieldsSchema>;

export interface LorebookView {
  id: string;
  fields: LorebookFields;
  entryCount: number;
  /** The agents that it is linked to. */
  agentIds: string[];
}

/** A row of the editor's list. */
export interface LoreEntrySummary extends Pick<LoreEntry, "title" | "keys" | "enabled" | "constant"> {
  id: string;
  preview: string;
}

/** A regex key that was stopped, or `skipped` because other keys had used up the time. */
export interface UnfinishedKey {
  entryId: string;
  title: string;
  key: string;
  reason: "slow" | "skipped";
}

/** What a line of text does to a book. The lists are cut short when they grow long. */
export interface LoreTrial {
  fired: (FiredLore & Pick<LoreEntry, "sticky" | "cooldown">)[];
  firedCount: number;
  missed: { entryId: string; title: string; cause: LoreCause; obstacle: LoreObstacle }[];
  missedCount: number;
  unfinishedKeys: UnfinishedKey[];
  tokens: number;
  budgetTokens: number;
}
