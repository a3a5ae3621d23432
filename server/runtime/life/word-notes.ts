import type { Hook } from "#platform";
import type { AgentContext } from "../agents/agents.ts";
import { dayNames } from "../brain/apml/hook-elements.ts";
import type { Recollection } from "../brain/prompt/memory-pieces.ts";
import type { SceneLife } from "../brain/prompt/scene.ts";
import { activityIn, hooksIn, type LifeNote } from "./notes.ts";
import { routineStatus } from "./routine-status.ts";
import { wallClockAt } from "./wall-clock.ts";

const noteCharacters = 300;
const mostThoughts = 3;

function framed({ id, text }: Pick<LifeNote, "id" | "text">, before: string, after = ""): Recollection {
  return { id, layer: "life", text, from: 0, to: Math.min(text.length, noteCharacters), before, after };
}

function stamp(instant: Date, zone: string): string {
  const { date, time } = wallClockAt(instant, zone);
  return `${date} ${time}`;
}

const wordDueHook = (hook: Hook, zone: string) =>
  framed({ id: hook.id, text: hook.reason }, `The plan that is due, made for ${stamp(hook.dueAt, zone)}: `);

/** Words notes for a prompt, the most important first. */
function wordNotes(notes: LifeNote[], now: Date, zone: string): Recollection[] {
  const activity = activityIn(notes, now);
  const mood = notes.find(({ type }) => type === "felt");
  const ofType = (wanted: LifeNote["type"]) => notes.filter(({ type }) => type === wanted);
  const until = (note: LifeNote) => `, until ${wallClockAt(new Date(note.facts.until ?? now), zone).time}`;
  const repeats = ({ facts: { days } }: LifeNote) =>
    days ? ` (and each ${days.map((day) => dayNames[day - 1]).join(", ")})` : "";
  return [
    ...(activity ? [framed(activity, "Right now: ", until(activity))] : []),
    ...hooksIn(notes).map((hook, index) =>
      framed(hook, `Plan ${index + 1}, for ${stamp(hook.at, zone)}${repeats(hook)}: `),
    ),
    ...(mood ? [framed(mood, `Mood at ${stamp(mood.at, zone)}: `)] : []),
    ...ofType("reflected")
      .slice(0, mostThoughts)
      .map((thought) => framed(thought, `Thought at ${stamp(thought.at, zone)}: `)),
    ...ofType("remembered").map((fact) => framed(fact, `Noted on ${wallClockAt(fact.at, zone).date}: `)),
  ];
}

/** What the agent has said it is doing comes before its routine. */
export function lifeInScene(
  context: AgentContext,
  notes: LifeNote[],
  now: Date,
  zone: string,
  due?: Hook | null,
): SceneLife {
  const status = activityIn(notes, now) ? null : routineStatus(context, now, zone);
  const clock = context.soul.routine?.clock === "world" ? `, ${context.world.name} time` : "";
  const routine =
    status && `{{char}} is ${status.activity} until ${status.to}${clock}, and can talk all the same.`;
  return { routine, notes: [...(due ? [wordDueHook(due, zone)] : []), ...wordNotes(notes, now, zone)] };
}
