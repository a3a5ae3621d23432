import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { promptRoles } from "#contracts/note.ts";
import { growthSchema, type Soul, soulSchema } from "#contracts/soul.ts";
import { storable } from "#contracts/text.ts";
import { readRoutine } from "../../life/read-routine.ts";
import { asObject, isObject, type JsonObject, valueAt } from "../documents/json-object.ts";
import { asCount, asText, asTexts, asWords } from "../documents/loose-values.ts";
import { dataOf, setField, toV3 } from "./card-fields.ts";
import { joinPersonality, splitPersonality } from "./personality.ts";

/** A card's words for `promptRoles`. */
const cardRoles = ["system", "user", "assistant"];

const lines = (texts: string[]) => texts.filter(storable);

/** As much of a routine as can be read, because a bad one must not cost the user the character. */
function withRoutine({ routine: written, ...text }: JsonObject): JsonObject {
  const routine = readRoutine(written);
  return routine ? { ...text, routine } : text;
}

function readTranslations(translations: unknown): unknown {
  if (!isObject(translations)) return translations;
  return Object.fromEntries(
    Object.entries(translations).map(([locale, text]) => [locale, isObject(text) ? withRoutine(text) : text]),
  );
}

/** `fallbackName` is for a card that has none. */
export function readSoul(card: JsonObject, fallbackName: string): Soul {
  const data = dataOf(card);
  const ours = asObject(valueAt(data, "extensions.wayfolk"));
  const note = asObject(valueAt(data, "extensions.depth_prompt"));
  // A contract that cannot be read allows nothing.
  const growth = growthSchema.safeParse(ours.growth).data;
  const soul = soulSchema.safeParse({
    name: storable(asText(data.name)).trim() || fallbackName,
    nickname: asText(data.nickname),
    tagline: asText(ours.tagline),
    description: asText(data.description),
    ...splitPersonality(asText(data.personality), { values: asText(ours.values), voice: asText(ours.voice) }),
    scenario: asText(data.scenario),
    exampleDialogue: asText(data.mes_example),
    greetings: lines([asText(data.first_mes), ...asTexts(data.alternate_greetings)]),
    conversationStarters: lines(asTexts(ours.conversationStarters)),
    instructions: asText(data.system_prompt),
    finalInstructions: asText(data.post_history_instructions),
    note: {
      text: asText(note.prompt),
      depth: asCount(note.depth, 10_000),
      role: promptRoles[asCount(note.role) ?? cardRoles.indexOf(asText(note.role).toLowerCase())],
    },
    tags: lines(asWords(data.tags)),
    creator: asText(data.creator),
    creatorNotes: asText(data.creator_notes) || asText(valueAt(data, "creator_notes_multilingual.en")),
    ...(growth && { growth }),
    ...withRoutine({ routine: ours.routine }),
    ...(ours.translations ? { translations: readTranslations(ours.translations) } : {}),
  });
  if (!soul.success) throw new WayfolkError("BAD_CARD_FILE", z.prettifyError(soul.error));
  return soul.data;
}

/** What a Soul says, by path within a card's `data`. */
function fieldsOf(soul: Soul): JsonObject {
  return {
    name: soul.name,
    nickname: soul.nickname,
    description: soul.description,
    personality: joinPersonality(soul),
    scenario: soul.scenario,
    mes_example: soul.exampleDialogue,
    system_prompt: soul.instructions,
    post_history_instructions: soul.finalInstructions,
    tags: soul.tags,
    creator: soul.creator,
    creator_notes: soul.creatorNotes,
    "extensions.wayfolk.tagline": soul.tagline,
    "extensions.wayfolk.values": soul.values,
    "extensions.wayfolk.voice": soul.voice,
    "extensions.wayfolk.conversationStarters": soul.conversationStarters,
    "extensions.wayfolk.growth": soul.growth,
    "extensions.wayfolk.routine": soul.routine?.entries.length ? soul.routine : undefined,
    "extensions.wayfolk.translations": soul.translations,
  };
}

/** The card as V3, changed only where the Soul now differs from what the card says. */
export function writeSoul(original: JsonObject, soul: Soul): JsonObject {
  const card = toV3(original);
  const before = readSoul(original, soul.name);
  const fieldsBefore = fieldsOf(before);
  for (const [path, value] of Object.entries(fieldsOf(soul))) {
    if (!isDeepStrictEqual(value, fieldsBefore[path])) setField(card, path, value);
  }
  if (!storable(asText(valueAt(card, "data.name"))).trim()) setField(card, "name", soul.name);
  if (!isDeepStrictEqual(soul.greetings, before.greetings)) {
    setField(card, "first_mes", soul.greetings[0] ?? "");
    setField(card, "alternate_greetings", soul.greetings.slice(1));
  }
  if (!isDeepStrictEqual(soul.note, before.note)) {
    setField(card, "extensions.depth_prompt.prompt", soul.note.text);
    setField(card, "extensions.depth_prompt.depth", soul.note.depth);
    setField(card, "extensions.depth_prompt.role", cardRoles[promptRoles.indexOf(soul.note.role)]);
  }
  if (valueAt(card, "data.creator_notes_multilingual.en") === before.creatorNotes) {
    setField(card, "creator_notes_multilingual.en", soul.creatorNotes);
  }
  return card;
}
