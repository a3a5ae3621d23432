import { WayfolkError } from "#contracts/errors.ts";
import type { PromptLayer } from "#contracts/prompt.ts";
import { because } from "#contracts/reasons.ts";
import { type AssembledPrompt, assemblePrompt } from "../../brain/prompt/assemble-prompt.ts";
import type { History } from "../../brain/prompt/history.ts";
import { tokensOf } from "../../brain/prompt/history-window.ts";
import type { Scene } from "../../brain/prompt/scene.ts";

const authored: PromptLayer[] = ["instructions", "soul", "world", "persona", "note"];
// The rest is for what has happened.
const mostAuthoredShare = 0.6;
const charactersPerToken = 4;
const shrinkage = 0.7;
const fewestCharacters = 20;

/** A chat sends a Soul whole or not at all. Life has far less room, so its longest fields give up their ends. */
export function fitPrompt(scene: Scene, history: History, budgetTokens: number): AssembledPrompt {
  for (
    let characters = budgetTokens * charactersPerToken;
    ;
    characters = Math.floor(characters * shrinkage)
  ) {
    const assembled = assemblePrompt(clipped(scene, characters), history, budgetTokens);
    const tokens = tokensOf(assembled.pieces);
    const soulTokens = tokensOf(assembled.pieces.filter(({ layer }) => authored.includes(layer)));
    const isLast = characters <= fewestCharacters;
    if (tokens <= budgetTokens && (isLast || soulTokens <= budgetTokens * mostAuthoredShare))
      return assembled;
    if (isLast) {
      throw new WayfolkError(
        "MODEL_CONTEXT_FULL",
        because("promptTooLong", { tokens, contextTokens: budgetTokens }),
      );
    }
  }
}

function clipped(scene: Scene, characters: number): Scene {
  const clip = (text: string) =>
    text.length > characters ? text.slice(0, characters).replace(/\{\{[^}]*\}?$|[\ud800-\udbff]$/, "") : text;
  const clipFields = <Fields extends object>(fields: Fields): Fields =>
    Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [name, typeof value === "string" ? clip(value) : value]),
    ) as Fields;
  const { soul, world, place } = scene.agent;
  const rules = clip(world.rules.join("\n")).split("\n").filter(Boolean);
  return {
    ...scene,
    agent: {
      ...scene.agent,
      soul: { ...clipFields(soul), note: { ...soul.note, text: clip(soul.note.text) } },
      world: { ...clipFields(world), rules },
      place: place && clipFields(place),
    },
    personaDescription: clip(scene.personaDescription),
    authorsNote: { ...scene.authorsNote, text: clip(scene.authorsNote.text) },
  };
}
