import { gistOf, holds } from "#cognition";
import type { Hook } from "#platform";
import { hourMs, minuteMs, plus } from "../wall-clock.ts";
import { firstRun, triggerOf, waitsOnSilence } from "./triggers.ts";

/** Hooks that fall due further apart than this are never one. */
export const samePurposeMs = 3 * hourMs;
// Someone may well ask for the same reminder at eight and at nine.
const askedApartMs = 5 * minuteMs;
const togetherMs = 15 * minuteMs;
const alikeShare = 0.5;

function isAlike(one: string, other: string, names: string[]): boolean {
  const [mine, theirs] = [gistOf(one, names), gistOf(other, names)];
  return one === other || holds(mine, theirs, alikeShare) || holds(theirs, mine, alikeShare);
}

/** Whether `standing` already does what `hook` is for. A model words one purpose differently each time. */
export function hasSamePurpose(hook: Hook, standing: Hook, zone: string, names: string[]): boolean {
  const trigger = triggerOf(standing);
  const repeats = trigger.type === "weekly" && standing.wakeAt !== null && standing.dueAt < hook.dueAt;
  const nearest = repeats
    ? firstRun(trigger, { now: plus(hook.dueAt, -samePurposeMs), zone, heardAt: null }).dueAt
    : standing.dueAt;
  const apartMs = Math.abs(nearest.getTime() - hook.dueAt.getTime());
  if (!hook.asked && !standing.asked && apartMs < togetherMs) return true;
  const bothWait = waitsOnSilence(trigger) && waitsOnSilence(triggerOf(hook)) && standing.wakeAt !== null;
  const near = bothWait || apartMs < (hook.asked && standing.asked ? askedApartMs : samePurposeMs);
  return near && isAlike(hook.reason, standing.reason, names);
}
