import * as english from "chrono-node/en";
import * as chinese from "chrono-node/zh/hans";
import { isGrounded } from "#cognition";
import type { Route, Turn } from "../models/model-call.ts";
import { readAct } from "./apml/acts.ts";
import { hookElements } from "./apml/hook-elements.ts";
import { disarmApml, type SidecarEvent } from "./apml/sidecar.ts";
import type { Heard } from "./ask-fact.ts";
import { askJson } from "./ask-json.ts";
import { objectOf } from "./loose-json.ts";
import type { BrainDeps } from "./think.ts";

const jsonSchema = objectOf({ about: { type: "string", maxLength: 100 } });
const mostCharacters = 1000;
const asksForMessage = /\b(remind|wake|message|text|ping|write to) me\b|提醒我|叫我|叫醒我/i;
const repeats = /\b(every|each|daily)\b|每/i;
const morning = "08:00";

const examples: Record<"en" | "zh", [message: string, about: string][]> = {
  en: [
    ["See you tomorrow!", ""],
    ["My driving test is on Friday.", "the driving test"],
    ["It may rain tomorrow.", ""],
    ["Remind me in ten minutes to check the oven.", "checking the oven"],
  ],
  zh: [
    ["明天见！", ""],
    ["我周五要考驾照。", "考驾照"],
    ["明天可能下雨。", ""],
    ["十分钟后提醒我看看烤箱。", "看看烤箱"],
  ],
};

/** A small model cannot reckon with dates, so the time is read from the user's own words. `now` is on their clock. */
function timeIn(text: string, inChinese: boolean, now: string): { at: string; asked: string } | null {
  const reference = { instant: new Date(`${now}Z`), timezone: 0 };
  const [found] = (inChinese ? chinese : english).parse(text, reference, { forwardDate: true });
  if (!found || repeats.test(text) || /\b(last|ago|was|were|had)\b|上个?(周|星期)/i.test(text)) return null;
  const named = found.start.date().toISOString().slice(0, 16);
  const asked = asksForMessage.test(text) && found.start.isCertain("hour");
  const at = asked ? named : `${named.slice(0, 10)}T${morning}`;
  const isDay = found.start.isCertain("day") || found.start.isCertain("weekday");
  return at > now && (asked || isDay) ? { at, asked: String(asked) } : null;
}

/** The sidecar's hook by a call of its own, which is made only for a message that names a time to come. */
export async function askHook(
  deps: BrainDeps,
  route: Route,
  heard: Heard & { now: string },
  signal: AbortSignal,
): Promise<SidecarEvent[]> {
  const text = heard.text.slice(0, mostCharacters);
  const inChinese = /\p{sc=Han}/u.test(text);
  const when = timeIn(text, inChinese, heard.now);
  if (!when) return [];
  const said = (message: string): Turn => ({ speaker: "user", text: disarmApml(message) });
  const shown = examples[inChinese ? "zh" : "en"].flatMap(([message, about]): Turn[] => [
    said(message),
    { speaker: "agent", text: JSON.stringify({ about }) },
  ]);
  const system =
    'A friend sent you a message. Write down, as JSON in its language, what you should write to them about when the time comes. If there is nothing, it is "".';
  const prompt = { system, turns: [...shown, said(text)] };
  const { about: reason } =
    (await askJson(deps, route, { prompt, signal, jsonSchema, background: true })) ?? {};
  if (typeof reason !== "string" || !isGrounded(reason, [{ text }], Object.values(heard.names), 0.5))
    return [];
  return [readAct(hookElements, "hook", { ...when, reason })];
}
