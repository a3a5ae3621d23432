import * as z from "zod";
import { limits } from "#contracts/limits.ts";
import { storable, textSchema } from "#contracts/text.ts";
import { isObject, type JsonObject } from "../documents/json-object.ts";
import { LineFault } from "./json-lines.ts";
import { readDate } from "./read-date.ts";
import { readFields } from "./read-fields.ts";
import { type BranchRow, marksSchema, type Row, type Swipe } from "./row.ts";

const fieldsSchema = z.custom<JsonObject>(isObject, "it is not an object");
const flagSchema = z.preprocess(
  (flag) => (typeof flag === "string" ? flag : JSON.stringify(flag)),
  z.stringbool({ error: "it is neither true nor false" }),
);

/** Chub wraps a text as `{ message }`. */
const wordsSchema = z.preprocess(
  (value) => (isObject(value) ? value.message : value),
  z
    .string("it is missing, or is not text")
    .max(limits.messageCharacters, `it is longer than ${limits.messageCharacters} characters`)
    .overwrite(storable),
);

const infoSchema = z.object({ send_date: z.unknown().optional(), extra: fieldsSchema.default({}) });

const lineSchema = infoSchema.extend({
  name: z.coerce.string().overwrite(storable).default(""),
  is_user: flagSchema.default(false),
  is_system: flagSchema.default(false),
  mes: wordsSchema,
  swipes: z.array(z.preprocess((swipe) => swipe ?? "", wordsSchema)).optional(),
  swipe_id: z.coerce.number().optional().catch(undefined),
  swipe_info: z.array(fieldsSchema.catch({})).catch([]),
});

const extraSchema = z.object({
  reasoning: textSchema.catch(""),
  wayfolk: marksSchema
    .extend({
      // Where a swipe differs from its line.
      name: textSchema.optional(),
      isUser: z.boolean().optional(),
      hidden: z.boolean().optional(),
      after: z.array(z.object({ follows: z.int().min(0), line: fieldsSchema })).default([]),
    })
    .prefault({}),
});

export const isMessageLine = (fields: JsonObject) =>
  Object.keys(fields).some((key) => /^(mes|is_user)$/i.test(key));

export function readRow(fields: JsonObject, timeZone: string, inBranch = false): Row {
  const line = readFields(lineSchema, fields.mes === null ? { ...fields, mes: "" } : fields);
  const sentAt = readDate(line.send_date, timeZone);
  const texts = line.swipes ?? [];
  const given = texts[line.swipe_id ?? -1] === undefined ? texts.indexOf(line.mes) : Number(line.swipe_id);
  const chosenIndex = given < 0 ? texts.length : given;

  function readSwipe(text: string, index: number): Swipe {
    const info = readFields(infoSchema, line.swipe_info[index] ?? {});
    const ownDate = info.send_date === line.send_date ? sentAt : readDate(info.send_date, timeZone);
    const extra = readExtra(info.extra);
    const keptInfo = { ...info.rest, extra: extra.rest };
    if (index !== chosenIndex) {
      const {
        name = line.name,
        isUser = line.is_user,
        hidden = line.is_system,
        after,
        ...marks
      } = extra.wayfolk;
      const said = { name, isUser, hidden, text, reasoning: extra.reasoning, sentAt: ownDate ?? sentAt };
      return { ...said, marks, kept: { info: keptInfo }, after: readBranch(after) };
    }
    // The line speaks for its chosen swipe, whose own entry may be out of date.
    const lineExtra = readExtra(line.extra);
    const { name, isUser, hidden, after, ...marks } = { ...extra.wayfolk, ...lineExtra.wayfolk };
    const otherDate = sentAt && ownDate && ownDate.getTime() !== sentAt.getTime() && { send_date: ownDate };
    return {
      name: line.name,
      isUser: line.is_user,
      hidden: line.is_system,
      text: line.mes,
      reasoning: lineExtra.reasoning || extra.reasoning,
      sentAt: sentAt ?? ownDate,
      marks,
      kept: {
        line: { ...line.rest, extra: lineExtra.rest },
        info: line.swipes && { ...keptInfo, ...otherDate },
      },
      after: readBranch(extra.wayfolk.after),
    };
  }

  function readBranch(entries: { follows: number; line: JsonObject }[]): BranchRow[] {
    if (inBranch && entries.length > 0) throw new LineFault("lineNestedBranch");
    let messages = 1;
    return entries.map(({ follows, line }) => {
      if (follows >= messages) throw new LineFault("lineLostBranch");
      const row = readRow(line, timeZone, true);
      messages += row.swipes.length;
      return { ...row, follows };
    });
  }

  const chosen = readSwipe(line.mes, chosenIndex);
  const swipes = texts.map((text, index) => (index === chosenIndex ? chosen : readSwipe(text, index)));
  swipes[chosenIndex] = chosen;
  return { swipes, chosen };
}

function readExtra(fields: JsonObject) {
  const extra = readFields(extraSchema, fields);
  // An empty or foreign `reasoning` is not written again on export, so it stays with the unknown fields.
  if (!extra.reasoning && "reasoning" in fields) extra.rest.reasoning = fields.reasoning;
  return extra;
}
