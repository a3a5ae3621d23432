import { gistOf, holds } from "#cognition";
import type { Hook } from "#platform";
import { hourMs, minuteMs, plus } from "../wall-clock.ts";
import { firstRun, triggerOf, waitsOnSilence } from "./triggers.ts";

/** Hooks that fall due further apart than this are never one. */
export const samePurposeMs = 3 * hourMs;
// Someone may well ask for the same reminder at eight and at nine.
const askedApartMs = 5 * minuteMs;
const togetherMs = 15 * minuteMs;
const alikeShare = 0.7;
/** What any reason may say. */
const commonplaces = ["remind ask wish check tell say send write message good user", "提醒 问问 祝 告诉"];

/** Whether one reason says what the other does. A single word in common is enough only at one and the same time. */
function isAlike(one: string, other: string, names: string[], together: boolean): boolean {
  const [mine, theirs] = [one, other].map((reason) => gistOf(reason, [...names, ...commonplaces]));
  if (!mine || !theirs || one === other) return true;
  const [shorter, longer] = mine.size <= theirs.size ? [mine, theirs] : [theirs, mine];
  return (shorter.size > 1 || longer.size === 1 || together) && holds(longer, shorter, alikeShare);
}

/** Whether `standing` already does what `hook` is for. A model words one purpose differently each time. */
export function hasSamePurpose(hook: Hook, standing: Hook, zone: string, names: string[]): boolean {
  if (hook.lifeId !== standing.lifeId || hook.personaId !== standing.personaId) return false;
  const trigger = triggerOf(standing);
  const isOpen = standing.wakeAt !== null;
  const repeats = trigger.type === "weekly" && isOpen && standing.dueAt < hook.dueAt;
  const nearest = repeats
    ? firstRun(trigger, { now: plus(hook.dueAt, -samePurposeMs), zone, heardAt: null }).dueAt
    : standing.dueAt;
  const apartMs = Math.abs(nearest.getTime() - hook.dueAt.getTime());
  const together = apartMs < togetherMs;
  // Musing has promised nobody anything, so it does not get the benefit of the doubt.
  if (together && isOpen && hook.origin === "life" && !standing.asked && !hook.asked) return true;
  const bothWait = waitsOnSilence(trigger) && waitsOnSilence(triggerOf(hook)) && isOpen;
  const near = bothWait || apartMs < (hook.asked && standing.asked ? askedApartMs : samePurposeMs);
  return near && isAlike(hook.reason, standing.reason, names, together);
}

/** What the user asks for comes before what the agent only thought of, and a weekly hook before a single one. */
export function outranks(hook: Hook, twin: Hook): boolean {
  return hook.asked === twin.asked
    ? hook.slot !== null && twin.slot === null && twin.wakeAt !== null
    : hook.asked;
}
