import { isGrounded } from "#cognition";
import { lifeLimits } from "#contracts/life.ts";
import type { Route, Turn } from "../models/model-call.ts";
import { readAct } from "./apml/acts.ts";
import { hookElements } from "./apml/hook-elements.ts";
import { disarmApml, mostHookActs, type SidecarEvent } from "./apml/sidecar.ts";
import type { Heard } from "./ask-fact.ts";
import { askJson } from "./ask-json.ts";
import { objectOf } from "./loose-json.ts";
import { isChinese, morningNamedIn, readReminders } from "./read-reminder.ts";
import type { BrainDeps } from "./think.ts";

const jsonSchema = objectOf({ about: { type: "string", maxLength: 100 } });
const mostCharacters = 1000;

const examples: Record<"en" | "zh", [message: string, about: string][]> = {
  en: [
    ["See you tomorrow!", ""],
    ["My driving test is on Friday.", "the driving test"],
    ["It may rain tomorrow.", ""],
    ["I fly to Lisbon on 4 May.", "the flight to Lisbon"],
  ],
  zh: [
    ["明天见！", ""],
    ["我周五要考驾照。", "考驾照"],
    ["明天可能下雨。", ""],
    ["我后天飞成都。", "飞成都"],
  ],
};

/** The hooks that a user has asked for in so many words, which take no model. `now` is on their clock. */
export function requestedHooks(text: string, now: string): SidecarEvent[] {
  return readReminders(text.slice(0, mostCharacters), now)
    .slice(0, mostHookActs)
    .map(({ words, when }) => {
      const reason = words.slice(0, lifeLimits.reasonCharacters);
      const event = readAct(hookElements, "hook", { ...when, asked: "true", reason });
      return event.type === "act" ? event : { ...event, heldHook: true };
    });
}

/** The sidecar's hook by a call of its own, which is made only for a message that names a day to come. */
export async function askHook(
  deps: BrainDeps,
  route: Route,
  heard: Heard & { now: string },
  signal: AbortSignal,
): Promise<SidecarEvent[]> {
  const text = heard.text.slice(0, mostCharacters);
  const when = morningNamedIn(text, heard.now);
  if (!when) return [];
  const said = (message: string): Turn => ({ speaker: "user", text: disarmApml(message) });
  const shown = examples[isChinese(text) ? "zh" : "en"].flatMap(([message, about]): Turn[] => [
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
