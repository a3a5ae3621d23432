import type { FiredLore } from "#contracts/lore.ts";
import { countTurnTokens } from "../../brain/count-tokens.ts";
import type { Rule } from "./compile-book.ts";
import type { Candidate } from "./groups.ts";
import type { Passage } from "./sightings.ts";

type Expand = (text: string) => string;

const hiddenKey = /\{\{\s*hidden_key\s*::?([^{}]*(?:\{\{[^{}]*\}\}[^{}]*)*)\}\}/gi;

export function titleOf({ entry }: Pick<Rule, "entry">): string {
  return entry.title || entry.keys[0] || "";
}

export function renderEntry({ rule, cause }: Candidate, expand: Expand, chatLength: number): FiredLore {
  const text = expand(rule.body).trim();
  if (rule.counted?.text !== text) rule.counted = { text, tokens: text ? countTurnTokens(text) : 0 };
  return {
    bookName: rule.book.name,
    entryId: rule.id,
    title: titleOf(rule),
    ...rule.counted,
    cause,
    ...placeOf(rule, chatLength),
  };
}

/** What other entries' keys are looked for in: the entry's text, and its hidden keys. */
export function passageOf(rule: Rule, { title, text }: FiredLore, expand: Expand): Passage {
  const hidden = Array.from(rule.body.matchAll(hiddenKey), ([, key = ""]) => expand(key));
  return { title, text: [text, ...hidden].join("\n") };
}

function placeOf(rule: Rule, chatLength: number): Pick<FiredLore, "position" | "depth" | "role" | "outlet"> {
  const { entry, decorators, book } = rule;
  const { reverse_depth: fromStart } = decorators;
  const depth =
    decorators.depth ?? (fromStart === undefined ? undefined : Math.max(0, chatLength - fromStart));
  const position = decorators.position ?? (depth === undefined ? entry.position : "inHistory");
  // An outlet's text is part of a sentence elsewhere, and would mean nothing on its own.
  const goesLate = book.settings.latePlacement && position !== "outlet" && comesAndGoes(rule);
  return {
    position: goesLate ? "late" : position,
    depth: depth ?? entry.depth,
    role: decorators.role ?? entry.role,
    outlet: entry.outlet,
  };
}

function comesAndGoes({ entry, decorators, cooldown }: Rule): boolean {
  const keyed = !entry.constant && !decorators.activate;
  const byChance = entry.probability < 100 || entry.groups.length > 0;
  return keyed || byChance || cooldown > 0 || decorators.activate_only_every !== undefined;
}
