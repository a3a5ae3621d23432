import type { LoreCause, LoreObstacle } from "#contracts/lore.ts";
import type { BookKey, Condition, Rule } from "./compile-book.ts";
import type { Sightings } from "./sightings.ts";
import type { Timer } from "./timers.ts";

/** How far a conversation has come. */
export interface Progress {
  /** Its number of messages, the one being answered included. */
  chatLength: number;
  agentMessages: number;
  /** Which of the agent's greetings opened it, if that is known. */
  greetingIndex: number | null | undefined;
}

/** Why an entry wants to fire, if it does. */
export function causeOf(rule: Rule, timer: Timer | undefined, sightings: Sightings): LoreCause | undefined {
  if (timer?.phase === "sticky") return { type: "sticky" };
  if (rule.decorators.activate) return { type: "decorator" };
  if (rule.entry.constant) return { type: "constant" };
  const key =
    rule.keys.find((key) => sightings.where(key, rule) === null) ??
    rule.keys.find((key) => sightings.where(key, rule));
  return key && { type: "key", key: key.text, foundIn: sightings.where(key, rule)?.title ?? null };
}

/** What keeps an entry out of this turn, whatever the text holds. */
export function closedGate(
  { entry, decorators }: Rule,
  timer: Timer | undefined,
  { chatLength, agentMessages, greetingIndex }: Progress,
): LoreObstacle | undefined {
  if (!entry.enabled) return { type: "disabled" };
  if (chatLength < entry.delay) return { type: "delay", messages: entry.delay };
  if (timer?.phase === "cooldown") return { type: "cooldown" };
  if (decorators.activate || timer?.phase === "sticky") return undefined;
  const closed = {
    dont_activate: decorators.dont_activate,
    activate_only_after: agentMessages < (decorators.activate_only_after ?? 0),
    activate_only_every: agentMessages % (decorators.activate_only_every ?? 1) !== 0,
    is_greeting:
      typeof greetingIndex === "number" && greetingIndex !== (decorators.is_greeting ?? greetingIndex),
  };
  const [name] = Object.entries(closed).find(([, isClosed]) => isClosed) ?? [];
  return name ? { type: "decorator", name } : undefined;
}

const seenCount = (keys: BookKey[], rule: Rule, sightings: Sightings) =>
  keys.filter((key) => sightings.where(key, rule) !== undefined).length;

function holds({ keys, rule }: Condition, seen: number): boolean {
  return { any: seen > 0, none: seen === 0, all: seen === keys.length, notAll: seen < keys.length }[rule];
}

export function unmetCondition(rule: Rule, sightings: Sightings): LoreObstacle | undefined {
  const unmet = rule.conditions.find((each) => !holds(each, seenCount(each.keys, rule, sightings)));
  return unmet && { type: "secondaryKeys", rule: unmet.rule, keys: unmet.keys.map((key) => key.text) };
}

/** A point for each key that was seen and that the entry asks to be present. */
export function keyScore(rule: Rule, sightings: Sightings): number {
  const wanted = rule.conditions.filter((condition) => condition.rule === "any" || condition.rule === "all");
  return seenCount([...rule.keys, ...wanted.flatMap((condition) => condition.keys)], rule, sightings);
}
