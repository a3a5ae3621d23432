import { randomUUID } from "node:crypto";
import type { ApiCaller } from "#api";
import { type Instance, openChat } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";

/** An agent called Wren with these Soul fields and lore entries, and a new conversation with it. */
export async function meetWren(
  { api, model }: Instance & { api: ApiCaller },
  soul = {},
  entries: object[] = [],
) {
  const agent = await api.agents.create({
    id: randomUUID(),
    soul: { name: "Wren", greetings: ["Morning."], ...soul },
  });
  const { id: bookId } = await api.lore.create({ name: "Atlas" });
  await api.lore.setLink({ bookId, agentId: agent.id, linked: true });
  for (const entry of entries) await api.lore.addEntry({ bookId, entry });
  const chat = await openChat(api, agent.handle);
  const { conversationId } = chat;

  async function change(changes: object) {
    const [seen] = (await api.chat.thread({ conversationId })).conversations;
    await api.chat.update({ conversationId, changes, seen: { ...seen } });
  }

  async function useRoute(settings: object) {
    const { id } = await api.models.create({ settings: routeSettings(model.url, settings) });
    await change({ routeId: id });
    return id;
  }

  async function placeLoreAsWritten() {
    const seen = await api.lore.book({ bookId });
    await api.lore.edit({
      bookId,
      changes: { latePlacement: false },
      seen: { latePlacement: true, ...seen },
    });
  }

  /** Sends a message, and returns what the model was given. */
  async function promptFor(text: string) {
    await chat.say(text);
    return model.calls.at(-1).prompt;
  }

  return { ...chat, agent, change, useRoute, placeLoreAsWritten, promptFor };
}

/** About fifty tokens that begin with a word of their own. */
export const filler = (index: number) => `Line${index}x ${"the tide came in ".repeat(11)}`.trim();
