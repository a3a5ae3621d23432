import * as z from "zod";
import { growthTraits, mostGrowthDays, mostGrowthWords } from "./growth.ts";
import { timeOfDaySchema, weekdaysSchema } from "./life-requests.ts";
import { limits } from "./limits.ts";
import { locales } from "./locale.ts";
import { noteSchema } from "./note.ts";
import { activityCharacters, mostRoutineEntries } from "./routine.ts";
import { textSchema } from "./text.ts";

const prose = textSchema.default("");
const lines = z.array(textSchema.min(1)).default([]);

export const routineSchema = z.object({
  clock: z.enum(["user", "world"]).default("user"),
  entries: z
    .array(
      z.object({
        days: weekdaysSchema,
        from: timeOfDaySchema,
        to: timeOfDaySchema,
        activity: textSchema.trim().min(1, "must not be empty").max(activityCharacters),
      }),
    )
    .max(mostRoutineEntries),
});

/** Macros may stand in any field that reaches a prompt or a greeting. They are stored as written. */
const soulTextSchema = z.object({
  name: textSchema
    .trim()
    .min(1, "must not be empty")
    .max(limits.agentNameCharacters, `must be at most ${limits.agentNameCharacters} characters long`),
  /** What `{{char}}` becomes, when that is not the name. */
  nickname: prose,
  /** One line under the name. It never reaches a prompt. */
  tagline: prose,
  description: prose,
  values: prose,
  /** A card calls this the personality. */
  manner: prose,
  voice: prose,
  scenario: prose,
  /** Lines that begin `{{user}}:` or `{{char}}:`, in blocks parted by `<START>`. */
  exampleDialogue: prose,
  greetings: lines,
  /** Opening lines offered to the user in a new chat. */
  conversationStarters: lines,
  /** Replaces the opening instructions of the prompt, for which `{{original}}` stands. */
  instructions: prose,
  /** Goes after the history. */
  finalInstructions: prose,
  note: noteSchema.prefault({}),
  routine: routineSchema.optional(),
});
export type SoulText = z.infer<typeof soulTextSchema>;

export const growthSchema = z.object({
  traits: z
    .array(z.enum(growthTraits))
    .overwrite((named) => growthTraits.filter((each) => named.includes(each))),
  words: z.int().min(1).max(mostGrowthWords),
  everyDays: z.int().min(1).max(mostGrowthDays),
});

/** Tags, creator and creator's notes never reach a prompt. */
export const soulSchema = soulTextSchema.extend({
  tags: lines,
  creator: prose,
  creatorNotes: prose,
  growth: growthSchema.optional(),
  translations: z.partialRecord(z.enum(locales), soulTextSchema).optional(),
});
export type Soul = z.infer<typeof soulSchema>;
export type SoulInput = z.input<typeof soulSchema>;

const handleSchema = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/);

export const agentDefinitionSchema = z.object({
  id: z.uuid().optional(),
  handle: handleSchema,
  /** Tried in order when the handle is taken. */
  spareHandles: z.array(handleSchema).optional(),
  /** An image address, or the blobs of an upload. A fragment names the expression, as in `/art/mira.svg#joy`. */
  portrait: z.string(),
  soul: soulSchema,
  homeWorldSlug: z.string(),
  /** By default the world's first place. */
  homePlaceKey: z.string().optional(),
});
export type AgentDefinition = z.input<typeof agentDefinitionSchema>;
