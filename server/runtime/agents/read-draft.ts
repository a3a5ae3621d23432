import * as z from "zod";
import type { FinishReason } from "#contracts/conversation.ts";
import { type Soul, soulSchema } from "#contracts/soul.ts";
import { objectOf, readLooseJson } from "../brain/loose-json.ts";

/** What a draft cannot do without comes first. The lengths stop a small model that is held to a grammar from rambling. */
export const draftFields = {
  name: { maxLength: 40, asks: "the character's name" },
  description: { maxLength: 900, asks: "who they are and what they want, in three to five sentences" },
  greeting: {
    maxLength: 700,
    asks: "their first message to {{user}}, with actions in *asterisks* and speech in quotes",
  },
  tagline: { maxLength: 120, asks: "one short line to stand under the name" },
  manner: { maxLength: 400, asks: "their personality and habits, in two sentences" },
  values: { maxLength: 400, asks: "what they believe in, in two sentences" },
  voice: { maxLength: 400, asks: "how they talk, in two sentences" },
  example: { maxLength: 300, asks: "one line that they might say" },
  tags: { maxLength: 80, asks: "three one-word tags, separated by commas" },
};

export const draftJsonSchema = objectOf(
  Object.fromEntries(
    Object.entries(draftFields).map(([field, { maxLength }]) => [field, { type: "string", maxLength }]),
  ),
);

// Models that are not held to the schema often give a list where text was asked for.
const text = z
  .union([z.string(), z.array(z.string()).transform((items) => items.join(", "))])
  .pipe(z.string().trim());
const needed = text.pipe(z.string().min(1));
const optional = text.catch("");

const answerSchema = z
  .object({
    name: needed,
    description: needed,
    greeting: needed,
    tagline: optional,
    manner: optional,
    values: optional,
    voice: optional,
    example: optional,
    tags: optional,
  })
  .transform(
    ({ greeting, example, tags, ...rest }): z.input<typeof soulSchema> => ({
      ...rest,
      greetings: [greeting],
      exampleDialogue: example && `{{char}}: ${example}`,
      tags: tags.match(/[^\s,，、][^,，、]*/g) ?? [],
    }),
  )
  .pipe(soulSchema);

/** The Soul in a model's answer, if it holds one. */
export function readDraft(answer: string, finishReason: FinishReason): Soul | undefined {
  const cut = finishReason === "length";
  const fields = Object.entries(readLooseJson(answer, { toTheEnd: cut }) ?? {});
  // The field that was being written when the tokens ran out is not whole.
  const whole = cut ? fields.slice(0, -1) : fields;
  return answerSchema.safeParse(Object.fromEntries(whole.map(([name, value]) => [name.toLowerCase(), value])))
    .data;
}
