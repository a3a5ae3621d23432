import type { FiredLore } from "#contracts/lore.ts";
import { hookInstructions, memoryInstructions, sidecarInstructions } from "../apml/sidecar.ts";
import { ownPiece, type Piece, section, systemPiece } from "./pieces.ts";
import { expandIn, isOnLifeTrack, loreAt, type Scene, wantsSidecar } from "./scene.ts";

const role =
  "You are {{char}}, talking with {{user}}. Stay in character and write only {{char}}'s next reply, never {{user}}'s words or actions.";
const styles = {
  companion: "Put actions in *asterisks* and speech in quotes. Keep to the length of real conversation.",
  story: "Keep to the style, form and length that the story has had so far.",
};
const habits =
  "Answer in the language {{user}} writes in. Text in [square brackets] is a stage note, not something {{user}} said.";
const noPromises = "You cannot plan anything here, so promise no later message.";
const ownTime =
  "You are {{char}}, and have a life of your own. Stay in character. Text in [square brackets] is a stage note.";

const labelled = (label: string, text: string) => text.trim() && `${label}: ${text}`;

/** The system message, on either side of the example dialogue. Only keyed lore changes it from turn to turn. */
export function systemPieces(scene: Scene): { opening: Piece[]; closing: Piece[] } {
  const { soul, world, place } = scene.agent;
  const authored = (layer: Piece["layer"], text: string) => systemPiece(layer, expandIn(scene, text));
  const lore = (position: FiredLore["position"]) =>
    loreAt(scene, position).flatMap(({ text }) => systemPiece("lore", text));
  const inStory = scene.kind === "story";
  const limits = inStory || (scene.mayPlan && !isOnLifeTrack(scene)) ? [] : [noPromises];
  const standard = expandIn(
    scene,
    [role, styles[inStory ? "story" : "companion"], habits, ...limits].join(" "),
  );
  const character = section(
    "{{char}}",
    soul.description,
    labelled("Values", soul.values),
    labelled("Manner", soul.manner),
    labelled("Voice", soul.voice),
  );
  const surroundings = section(
    world.name,
    world.premise,
    ...world.rules.map((rule) => `- ${rule}`),
    place && `{{char}} is at ${place.name}. ${place.description}`,
  );
  const neighbours = scene.neighbours.map(({ name, placeName }) =>
    placeName ? `- ${name}, at ${placeName}` : `- ${name}`,
  );
  const remembering = scene.recollections ? memoryInstructions : undefined;
  const planning = scene.mayPlan ? hookInstructions : undefined;
  const instructions = scene.request?.type === "live" ? ownTime : soul.instructions.trim() || "{{original}}";
  return {
    opening: [
      ...systemPiece("instructions", expandIn(scene, instructions, standard)),
      ...(wantsSidecar(scene)
        ? [ownPiece("sidecar", "system", section("Sidecar", sidecarInstructions, remembering, planning))]
        : []),
      ...authored("persona", section("{{user}}", scene.personaDescription)),
      ...lore("beforeCharacter"),
      ...authored("soul", character),
      ...authored("soul", section("Scenario", soul.scenario)),
      ...(scene.inWorld ? authored("world", surroundings) : []),
      ...systemPiece("worldview", section(`Also in ${world.name}`, ...neighbours)),
      ...lore("afterCharacter"),
      ...authored("instructions", section("Further instructions", scene.clientInstructions)),
      ...lore("beforeExamples"),
    ],
    closing: lore("afterExamples"),
  };
}

/** A piece for each block of the example dialogue, so that whole blocks can give way to history. */
export function examplePieces(scene: Scene): Piece[] {
  return scene.agent.soul.exampleDialogue
    .split(/<start>/i)
    .flatMap((block) =>
      systemPiece("examples", expandIn(scene, section("An example of {{char}}'s voice", block.trim()))),
    );
}
