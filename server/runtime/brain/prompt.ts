import type { SidecarMode } from "#contracts/route.ts";
import type { AgentContext } from "../agents/agents.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import type { Prompt, Turn } from "../models/model-call.ts";
import { disarmApml, sidecarInstructions } from "./apml/sidecar.ts";

/** Recorded with each turn. Raise it when the same inputs would give another prompt. */
export const promptVersion = 1;

export interface Scene {
  agent: AgentContext;
  userName: string;
  timeZone: string | null;
  sidecarMode: SidecarMode;
  /** What an API client put in its own leading system messages. */
  instructions?: string;
}

const section = (title: string, ...lines: (string | undefined)[]) => {
  const body = lines.filter(Boolean).join("\n");
  return body && `# ${title}\n${body}`;
};
const labelled = (label: string, text: string) => text && `${label}: ${text}`;

/** The part of the prompt that stays the same from turn to turn. */
export function systemPrompt({ agent, userName, sidecarMode, instructions }: Scene): string {
  const { soul, world, place } = agent;
  const authored = [
    "You are {{char}}, talking with {{user}}. Stay in character and write only {{char}}'s next reply, never {{user}}'s words or actions. " +
      "Put actions in *asterisks* and speech in quotes. Keep to the length of real conversation, and answer in the language {{user}} writes in. " +
      "Text in [square brackets] at the start of a message is a stage note, not something {{user}} said.",
    section(
      "{{char}}",
      soul.description,
      labelled("Values", soul.values),
      labelled("Manner", soul.manner),
      labelled("Voice", soul.voice),
    ),
    section("Things {{char}} might say", soul.exampleDialogue),
    section(
      world.name,
      world.premise,
      ...world.rules.map((rule) => `- ${rule}`),
      place && `{{char}} is at ${place.name}. ${place.description}`,
    ),
    section("Further instructions", instructions),
  ];
  const text = expandMacros(authored.filter(Boolean).join("\n\n"), {
    char: soul.name,
    user: userName,
    now: new Date(0),
    timeZone: "UTC",
    pickSeed: "",
    random: Math.random,
  });
  return (
    disarmApml(text) + (sidecarMode === "inline" ? `\n\n${section("Sidecar", sidecarInstructions)}` : "")
  );
}

/**
 * One system message, then alternating turns that start and end with the user: the shape every provider and
 * chat template accepts. What changes each turn goes in the last one, after all that a cache can reuse.
 */
export function assemblePrompt(scene: Scene, history: Turn[], now: Date, request?: string): Prompt {
  const turns: Turn[] = [];
  const add = ({ speaker, text }: Turn) => {
    const last = turns.at(-1);
    if (last?.speaker === speaker) last.text += `\n\n${text}`;
    else turns.push({ speaker, text });
  };
  const spoken = history.filter((turn) => turn.text.trim());
  if (spoken[0]?.speaker === "agent") add({ speaker: "user", text: "[The scene opens.]" });
  const newest = !request && spoken.at(-1)?.speaker === "user" ? spoken.pop() : undefined;
  for (const { speaker, text } of spoken) add({ speaker, text: disarmApml(text) });
  add({
    speaker: "user",
    text: `${stageNote(scene, now)}\n${disarmApml(request ?? newest?.text ?? "[Go on.]")}`,
  });
  return { system: systemPrompt(scene), turns };
}

export function continueRequest(echo: string): string {
  return `[Your last reply was cut off. Write its last words again exactly, then carry on from there. Begin with: ${echo}]`;
}

function stageNote({ agent, userName, timeZone, sidecarMode }: Scene, now: Date): string {
  const worldNow = new Date(now.getTime() + agent.utcOffsetMinutes * 60_000);
  const sentences = [
    `In ${agent.world.name} it is ${formatTime(worldNow, "UTC")}.`,
    timeZone && `For ${userName} it is ${formatTime(now, timeZone)}.`,
    // History is stored without sidecars, and a model follows the examples it sees unless reminded.
    sidecarMode === "inline" && "End the reply with the sidecar.",
  ];
  return disarmApml(`[${sentences.filter(Boolean).join(" ")}]`);
}

function formatTime(time: Date, timeZone: string): string {
  return time.toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short", timeZone });
}
