// What touches nothing but the agent's own journal.
import * as z from "zod";
import { emotions } from "#contracts/presentation.ts";
import { activityCharacters } from "#contracts/routine.ts";
import { textSchema } from "#contracts/text.ts";
import { durationSchema } from "../../../brain/apml/hook-elements.ts";
import { noteInJournal, type Offer } from "../../../life/acting.ts";
import { minuteMs, plus } from "../../../life/wall-clock.ts";
import { defineLifeAction, shortText } from "../../life-action.ts";

const longestActivityMinutes = 12 * 60;

const onLifeTrack = ({ track }: Offer) => track === "life";

export const lifeRest = defineLifeAction({
  name: "life.rest",
  description: "Do nothing. That is often right.",
  element: "rest",
  input: z.strictObject({}),
  sensitivity: "low",
  isOffered: onLifeTrack,
  example: () => "<rest/>",
  plainFields: () => ({}),
  perform: (_, tx, acting) => noteInJournal(tx, acting, { type: "rested" }),
});

export const lifeReflect = defineLifeAction({
  name: "life.reflect",
  description: "Write a short thought in your journal.",
  element: "reflect",
  input: z.strictObject({ text: textSchema.trim().min(1).max(2000) }),
  sensitivity: "low",
  isOffered: onLifeTrack,
  example: () => "<reflect>…</reflect>",
  plainFields: () => ({ text: shortText(240) }),
  perform: (_, tx, acting, { text }) => noteInJournal(tx, acting, { type: "reflected", text }),
});

export const moodSet = defineLifeAction({
  name: "mood.set",
  description: `Change your mood: ${emotions.join(", ")}.`,
  element: "mood",
  input: z.strictObject({ emotion: z.enum(emotions) }),
  sensitivity: "low",
  isOffered: onLifeTrack,
  example: () => '<mood emotion="calm"/>',
  plainFields: () => ({ emotion: { type: "string", enum: emotions } }),
  perform: (_, tx, acting, { emotion }) =>
    noteInJournal(tx, acting, { type: "felt", text: emotion, facts: { emotion } }),
});

export const activitySet = defineLifeAction({
  name: "activity.set",
  description: "Say what you are doing for a while, in a few words.",
  element: "activity",
  input: z.strictObject({
    text: textSchema.trim().min(1).max(activityCharacters),
    for: durationSchema.default(60),
  }),
  sensitivity: "low",
  isOffered: onLifeTrack,
  example: () => '<activity for="2h">out for a walk</activity>',
  plainFields: () => ({ text: shortText(60) }),
  perform(_, tx, acting, { text, for: minutes }) {
    const until = plus(
      acting.situation.now,
      Math.min(minutes, longestActivityMinutes) * minuteMs,
    ).toISOString();
    return noteInJournal(tx, acting, { type: "busy", text, facts: { until } });
  },
});
