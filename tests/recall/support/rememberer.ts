import { randomUUID } from "node:crypto";
import { inAccount } from "#platform";
import { openCircle } from "../../substrates/support/circles.ts";

export const smallTalk = [
  "Good morning!",
  "Morning. The kettle has just boiled.",
  "The bus was late again.",
  "That driver is always slow.",
  "There is a new bakery on the corner.",
  "Their bread smells wonderful.",
];

/** A member's circle, which is told things and then asked through the bridge, as a turn asks. */
export async function openRememberer(instance) {
  const circle = await openCircle(instance);
  const { cognition, platform } = instance.wayfolk;
  const { userId, agentId } = circle.audience;
  const occasion = { audience: circle.audience, userId, agentId, worldId: randomUUID(), timeZone: "UTC" };

  /** A conversation in which Ilo and Mira speak in turn. */
  async function talk(texts: string[], { at = "2027-01-01T12:00Z", gapMs = 1000 } = {}) {
    const conversationId = randomUUID();
    const drafts = texts.map((text, depth) => ({
      id: randomUUID(),
      kind: "episodic",
      origin: "message",
      ...(depth % 2 === 0
        ? { speaker: "user", speakerName: "Ilo" }
        : { speaker: "agent", speakerName: "Mira" }),
      text,
      at: new Date(Date.parse(at) + depth * gapMs),
      conversationId,
      depth,
    }));
    await inAccount(platform.db, userId, (tx) => cognition.write(tx, occasion, drafts));
    return conversationId;
  }

  async function recall(text: string, more = {}) {
    const request = { audiences: [circle.audience], text, timeZone: "UTC", limit: 5, ...more };
    return (await cognition.recall(request)).map((record) => record.text);
  }

  return { ...circle, talk, recall, best: async (text: string, more = {}) => (await recall(text, more))[0] };
}
