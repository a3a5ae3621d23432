import { randomUUID } from "node:crypto";
import { inAccount } from "#platform";
import type { Question } from "../../../server/cognition/substrates/substrate.ts";
import { type Instance, password } from "../../support/instance.ts";

let members = 0;

export const catchUp = ({ wayfolk }: Instance) =>
  wayfolk.cognition.engine.catchUp(new AbortController().signal);

/** A new member with memory on, and what Mira remembers of them, written as chat writes it. */
export async function openCircle(instance: Instance, { sharedIn }: { sharedIn?: string } = {}) {
  const { cognition, accounts, platform } = instance.wayfolk;
  const { db, clock } = platform;
  const { id: userId } = await accounts.addUser({ name: `Member ${++members}`, role: "user", password });
  const { id: agentId } = await db.agentSnapshot.findFirstOrThrow({ where: { handle: "mira" } });
  const audience = sharedIn ? { worldId: sharedIn } : { userId, agentId, personaId: null, storyId: null };
  const occasion = { audience, userId, agentId, worldId: sharedIn ?? randomUUID(), timeZone: "UTC" };

  const setConsent = (on: boolean) =>
    db.user.update({ where: { id: userId }, data: { memoryConsentAt: on ? clock.now() : null } });
  await setConsent(true);

  /** With a conversation they are its messages, in order, and otherwise facts. */
  async function write(texts: string[], conversationId?: string, firstDepth = 0): Promise<string[]> {
    const drafts = texts.map((text, index) => ({
      id: randomUUID(),
      text,
      at: clock.now(),
      ...(conversationId
        ? ({ kind: "episodic", origin: "message", speaker: "user", speakerName: "Ilo" } as const)
        : ({ kind: "semantic", origin: "user" } as const)),
      ...(conversationId && { conversationId, depth: firstDepth + index }),
    }));
    await inAccount(db, userId, (tx) => cognition.write(tx, occasion, drafts));
    return drafts.map(({ id }) => id);
  }

  const reword = (id: string, text: string) =>
    inAccount(db, userId, async (tx) => {
      for (const record of await cognition.read(tx, [id]))
        await cognition.reword(tx, record, { text, timeZone: "UTC", corrected: true });
    });

  const withdraw = (id: string) =>
    inAccount(db, userId, (tx) =>
      cognition.withdraw(tx, [{ id, userId, agentId, silenced: false, traces: [] }], "forgotten"),
    );

  const turnIntoStory = (id: string) =>
    inAccount(db, userId, (tx) => cognition.moveConversation(tx, { id, userId, agentId }, id));

  async function question(text: string, more: Partial<Question> = {}): Promise<Question> {
    const circles = await cognition.findCircles([audience]);
    return {
      circles,
      text,
      context: "",
      now: clock.now(),
      timeZone: "UTC",
      limit: 5,
      exceptIds: [],
      ...more,
    };
  }

  return {
    audience,
    write,
    remember: async (text: string) => (await write([text]))[0] ?? "",
    reword,
    withdraw,
    turnIntoStory,
    setConsent,
    question,
    circles: () => cognition.findCircles([audience]),
  };
}

export type Circle = Awaited<ReturnType<typeof openCircle>>;
