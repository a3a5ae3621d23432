// How a model writes a hook, in a chat's sidecar and in a life turn alike.

import * as z from "zod";
import type { Trigger } from "#contracts/hook.ts";
import { reasonSchema, timeOfDaySchema, triggerSchema } from "#contracts/life-requests.ts";
import { readWeekdays } from "../../life/loose-times.ts";

export const dayNames = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const unitMinutes: Record<string, number> = { m: 1, h: 60, d: 24 * 60 };

/** A time of day with no date means the next time that the clock shows it. */
export type ProposedTrigger = Trigger | { type: "next"; time: string };
const proposedSchema = z.union([triggerSchema, z.object({ type: z.literal("next"), time: timeOfDaySchema })]);

const span = String.raw`(\d{1,6}(?:\.\d\d?)?) ?(m|h|d)(?:ins?|inutes?|ours?|ays?)? ?`;

/** As in 90m, 1h30m or 3 days. */
export const durationSchema = z
  .string()
  .trim()
  .regex(new RegExp(`^(?:${span}){1,3}$`))
  .transform((text) =>
    [...text.matchAll(new RegExp(span, "g"))].reduce(
      (minutes, [, count, unit = ""]) => minutes + Math.ceil(Number(count) * (unitMinutes[unit] ?? 0)),
      0,
    ),
  );

const when = {
  at: z.string().optional(),
  days: z.string().optional(),
  in: durationSchema.optional(),
  idle: durationSchema.optional(),
  after: z.literal("chat").optional(),
  asked: z.stringbool().default(false),
};
type When = z.infer<z.ZodObject<typeof when>>;

function readTrigger({ at, days, in: delay, idle, after }: When): unknown {
  if ([at, delay, idle, after].filter((given) => given !== undefined).length !== 1) return null;
  if (at === undefined) {
    if (days !== undefined) return null;
    return after ? { type: "chatEnded" } : { type: idle ? "idle" : "delay", minutes: idle ?? delay };
  }
  // A model is shown no time but the local one, and adds a Z out of habit.
  const [, date, clock = ""] = /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d?:\d\d)(?::00)?Z?$/.exec(at.trim()) ?? [];
  const time = clock.padStart(5, "0");
  if (days === undefined) return date ? { type: "once", date, time } : { type: "next", time };
  return { type: "weekly", time, days: readWeekdays(days) };
}

function timed(fields: When, context: z.RefinementCtx): { trigger: ProposedTrigger; asked: boolean } {
  const { data: trigger } = proposedSchema.safeParse(readTrigger(fields));
  if (!trigger) context.addIssue("needs one time that can be read");
  return { trigger: trigger ?? z.NEVER, asked: fields.asked };
}

/** The hook's place among those that the prompt listed. */
const plan = z.coerce.number().int().min(1);
/** Models like to say why. */
const ignored = z.string().optional();

export const hookSchema = z
  .strictObject({ ...when, reason: reasonSchema })
  .transform((fields, context) => ({ ...timed(fields, context), reason: fields.reason }));

export const moveSchema = z
  .strictObject({ ...when, plan, reason: ignored })
  .transform((fields, context) => ({ ...timed(fields, context), plan: fields.plan }));

export const cancelSchema = z.strictObject({ plan, reason: ignored });

export const hookElements = [
  { name: "hook.set", element: "hook", input: hookSchema },
  { name: "hook.move", element: "move", input: moveSchema },
  { name: "hook.cancel", element: "cancel", input: cancelSchema },
];

export const triggerInstructions =
  'In place of that `at`: in="2h", or idle="6h" (after so much silence), or after="chat" (once the talk has ended), or at="08:00" days="mon,wed".';
