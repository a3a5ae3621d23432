// What stands in the place of a user's message when an agent acts of its own accord.
import type { SidecarMode } from "#contracts/route.ts";
import type { LifeAction } from "../../actions/life-action.ts";
import { mostActs } from "../../brain/apml/life-turn.ts";
import type { Offer } from "../acting.ts";
import type { Situation } from "../situation.ts";
import { hourMs, minuteMs, wallClockAt } from "../wall-clock.ts";

function silenceOf({ life, now }: Situation, user: string): string {
  const silentMs = now.getTime() - (life.heardAt ?? now).getTime();
  const [count, unit] =
    silentMs < 2 * hourMs
      ? [silentMs / minuteMs, "minutes"]
      : silentMs < 48 * hourMs
        ? [silentMs / hourMs, "hours"]
        : [silentMs / hourMs / 24, "days"];
  return `${user} last wrote ${Math.round(count)} ${unit} ago.`;
}

export function messageRequest(situation: Situation, user: string, late: boolean): string {
  const task = late
    ? "The time for the plan that is due has passed, and its message was never sent. Write one now that fits the present, such as asking how it went."
    : "Write the message that the plan that is due calls for, as it fits the present hour.";
  return `${silenceOf(situation, user)} You are writing first. ${task} Keep it to a few sentences, in the language of the conversation.`;
}

export function turnRequest(offer: Offer, offered: LifeAction[], user: string, mode: SidecarMode): string {
  const { situation } = offer;
  const { date, time } = wallClockAt(situation.now, situation.zone);
  const opening =
    situation.life.scope === "world"
      ? "This is a moment of your own day. Decide what you do with it."
      : `${silenceOf(situation, user)} This is a moment to yourself. Decide what you do with it. If something is coming up for ${user} that has no plan yet, plan to write to them then. Do not repeat yourself, and do not pester. Use the language of the conversation.`;
  const now = `It is now ${date}T${time}.`;
  if (mode === "separate") {
    const choices = offered.map(({ element, description }) => `${element}: ${description}`);
    return [`${opening} ${now} Answer as JSON: "why" in a few words, then one "act".`, ...choices].join("\n");
  }
  return [
    `${opening} ${now} Answer with this alone, holding up to ${mostActs} acts:`,
    "<life-turn><why>your reason, in a few words</why>…</life-turn>",
    ...offered.map((action) => `${action.description} ${action.example(offer)}`),
  ].join("\n");
}
