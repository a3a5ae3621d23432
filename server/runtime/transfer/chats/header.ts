import * as z from "zod";
import { conversationKinds } from "#contracts/conversation.ts";
import { locales } from "#contracts/locale.ts";
import { type Note, noteSchema, promptRoles } from "#contracts/note.ts";
import { textSchema } from "#contracts/text.ts";
import { isObject, type JsonObject } from "../documents/json-object.ts";
import { readFields } from "./read-fields.ts";

/** Recent SillyTavern writes "unused" for both names. */
const nameSchema = textSchema
  .trim()
  .transform((name) => (/^unused$/i.test(name) ? "" : name))
  .catch("");

/** What a conversation has here and the header has no field for. */
const ownSchema = z.object({
  title: textSchema.optional(),
  kind: z.enum(conversationKinds).optional(),
  locale: z.enum(locales).optional(),
  personaDescription: textSchema.optional(),
});

const headerSchema = z.object({
  user_name: nameSchema,
  character_name: nameSchema,
  chat_metadata: z.custom<JsonObject>(isObject).catch({}),
  wayfolk: ownSchema.catch({}),
});

const metadataSchema = z.object({
  note_prompt: noteSchema.shape.text,
  note_depth: noteSchema.shape.depth.catch(4),
  note_role: z.int().catch(0),
  note_interval: z.number().catch(1),
  world_info: textSchema.catch(""),
});

export interface Header {
  userName: string;
  characterName: string;
  note: Note | null;
  lorebookName: string;
  own: z.infer<typeof ownSchema>;
  /** The line as it came. An export lays the conversation's present state over it. */
  kept: JsonObject;
}

export const isHeaderLine = (fields: JsonObject) =>
  Object.keys(fields).some((key) => /^(user_name|character_name|chat_metadata)$/i.test(key));

export function readHeader(fields: JsonObject): Header {
  const { user_name, character_name, chat_metadata, wayfolk, rest } = readFields(headerSchema, fields);
  const metadata = readFields(metadataSchema, chat_metadata);
  const { note_prompt: text, note_depth: depth, note_role } = metadata;
  // An interval of 0 switches the note off.
  const hasNote = text !== "" && metadata.note_interval !== 0;
  return {
    userName: user_name,
    characterName: character_name,
    note: hasNote ? { text, depth, role: promptRoles[note_role] ?? "system" } : null,
    lorebookName: metadata.world_info,
    own: wayfolk,
    kept: {
      user_name: user_name || undefined,
      character_name: character_name || undefined,
      ...rest,
      chat_metadata: hasNote ? { ...chat_metadata, note_prompt: "" } : chat_metadata,
    },
  };
}

export function writeHeader({ userName, characterName, note, lorebookName, own, kept }: Header): JsonObject {
  const metadata = kept.chat_metadata as JsonObject | undefined;
  return {
    user_name: userName,
    character_name: characterName,
    ...kept,
    chat_metadata: {
      ...metadata,
      ...(note?.text && {
        note_prompt: note.text,
        note_depth: note.depth,
        note_role: promptRoles.indexOf(note.role),
        note_interval: metadata?.note_interval || 1,
      }),
      ...(lorebookName && { world_info: lorebookName }),
    },
    wayfolk: own,
  };
}
