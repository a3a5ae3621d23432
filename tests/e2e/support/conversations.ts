import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { RouteSettings } from "#contracts/route.ts";
import { newRoute } from "../../../components/models/new-route.ts";
import type { ProductUser } from "../../support/running-product.ts";
import type { ScriptedModel } from "../../support/scripted-model.ts";
import type { ChatScreen } from "./chat-screen.ts";

/** A conversation, made through the API, in which the user has sent each of `lines` and had a reply. */
export async function startConversation(user: ProductUser, lines: string[] = [], agentHandle = "mira") {
  const conversationId = randomUUID();
  await user.api.chat.start.mutate({ id: conversationId, agentHandle });
  for (const text of lines) {
    await user.api.chat.send.mutate({ id: randomUUID(), conversationId, parentId: null, text });
    await whenReplyIsStored(user, conversationId);
  }
  return conversationId;
}

export const numberedLines = (count: number) =>
  Array.from({ length: count }, (_, index) => `Line ${index + 1}`);

export async function storedMessages({ api }: ProductUser, conversationId: string) {
  return (await api.chat.thread.query({ conversationId })).messages;
}

export function whenReplyIsStored(user: ProductUser, conversationId: string) {
  const statuses = async () => (await storedMessages(user, conversationId)).map(({ status }) => status);
  return expect.poll(statuses, { intervals: [10] }).not.toContain("streaming");
}

/** Sends a message and has the reply begin with `opening`. The rest is the test's to write. */
export async function beginReply(chat: ChatScreen, model: ScriptedModel, text: string, opening: string) {
  const next = model.nextCall();
  await chat.send(text);
  const call = (await next).say(opening);
  await expect(chat.lastReplyText).toHaveText(opening);
  return call;
}

/** Gives an admin a route of their own to the scripted model. */
export function addRoute({ api }: ProductUser, model: ScriptedModel, settings: Partial<RouteSettings>) {
  return api.models.create.mutate({
    settings: { ...newRoute("custom", false), baseUrl: model.url, model: "scripted", ...settings },
  });
}
