import { LRUCache } from "lru-cache";
import type { FiredLore } from "#contracts/lore.ts";
import type { History } from "./history.ts";
import { insertedPiece, type Piece } from "./pieces.ts";
import { expandIn, loreAt, type Scene, wantsSidecar } from "./scene.ts";

/** Pieces that stand `depth` messages from the end of the history. */
export interface Insert {
  depth: number;
  pieces: Piece[];
}

/** Everything that goes among or after the messages, in the order it takes at one depth. */
export function insertsOf(scene: Scene, memories: Piece[]): Insert[] {
  const { soul } = scene.agent;
  const note = scene.authorsNote;
  // They are about the agent's reply, and would pull anything else back into its form.
  const finalInstructions =
    scene.request?.type === "suggest" || scene.request?.type === "live" ? "" : soul.finalInstructions;
  const lore = (position: FiredLore["position"], role = note.role) =>
    loreAt(scene, position).flatMap(({ text }) => insertedPiece("lore", role, text));
  return [
    ...loreAt(scene, "inHistory").map(({ depth, role, text }) => ({
      depth,
      pieces: insertedPiece("lore", role, text),
    })),
    {
      depth: soul.note.depth,
      pieces: insertedPiece("soul", soul.note.role, expandIn(scene, soul.note.text)),
    },
    {
      depth: note.depth,
      pieces: [
        ...lore("aboveNote"),
        ...insertedPiece("note", note.role, expandIn(scene, note.text)),
        ...lore("belowNote"),
      ],
    },
    // Before the newest message, so that the user's own words are the last thing a small model reads.
    {
      depth: 1,
      pieces: [...lore("late", "system"), ...memories, ...insertedPiece("stage", "system", stageNote(scene))],
    },
    {
      depth: 0,
      pieces: insertedPiece("instructions", "system", expandIn(scene, finalInstructions, "")),
    },
  ];
}

export function withInserts(messages: Piece[], inserts: Insert[]): Piece[] {
  const before = Map.groupBy(inserts, ({ depth }) => Math.max(0, messages.length - depth));
  const insertedAt = (index: number) => before.get(index)?.flatMap(({ pieces }) => pieces) ?? [];
  return [
    ...messages.flatMap((message, index) => [...insertedAt(index), message]),
    ...insertedAt(messages.length),
  ];
}

export const continueRequest = (echo: string) =>
  `Your last reply was cut off. Write its last words again exactly, then carry on from there. Begin with: ${echo}`;

/** What stands in the place of the user's message, when there is none to answer. */
export function requestIn({ request, macros: { user, char } }: Scene, { lines }: History): string {
  if (request?.type === "continue") return continueRequest(request.echo);
  if (request?.type === "suggest") {
    const draft = request.draft.trim() && ` Build on this draft of it: ${request.draft}`;
    return `Out of character, this once: write ${user}'s next message, in ${user}'s voice and usual length, and nothing of ${char}'s. Answer with that message alone.${draft}`;
  }
  if (request) return request.text;
  if (lines.length === 0) return "Open the scene.";
  return lines.at(-1)?.speaker === "user" ? "" : "Go on.";
}

function stageNote(scene: Scene): string {
  const { agent, kind, inWorld, macros, timeZone, life, request } = scene;
  const { now, user } = macros;
  const worldNow = new Date(now.getTime() + agent.utcOffsetMinutes * 60_000);
  const clocked = kind !== "story";
  const sentences = [
    clocked && inWorld && `In ${agent.world.name} it is ${formatTime(worldNow, "UTC")}.`,
    clocked && timeZone && `For ${user} it is ${formatTime(now, timeZone)}.`,
    life?.routine && expandIn(scene, life.routine),
    // History is stored without sidecars, and a model follows the examples it sees unless reminded.
    wantsSidecar(scene) && request?.type !== "suggest" && "End the reply with the sidecar.",
  ];
  return sentences.filter(Boolean).join(" ");
}

// Making a format takes many times longer than using one.
const timeFormats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 500,
  memoMethod: (timeZone) =>
    new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "short", timeZone }),
});

const formatTime = (time: Date, timeZone: string) => timeFormats.memo(timeZone).format(time);
