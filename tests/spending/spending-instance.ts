import { startChatInstance } from "../support/chat-instance.ts";
import { openChat } from "../support/instance.ts";
import { routeSettings } from "../support/route-settings.ts";
import type { ModelCall } from "../support/scripted-model.ts";

/** What the scripted model reports for each call. */
export const callTokens = 18;

export function finishWith(call: ModelCall, usage?: object, text = "Aye.") {
  call.say(text).frame({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage });
  call.response.end("data: [DONE]\n\n");
}

/** An instance whose default route has a key. */
export async function startSpendingInstance(env = {}) {
  const instance = await startChatInstance({ env: { WAYFOLK_MODEL_KEY: "sk-instance", ...env } });
  const admin = instance.api.spending.admin;
  let joined = 0;

  async function join({ cap = undefined, ...preferences } = {}) {
    const user = await instance.signUp(`Member ${++joined}`, "user", preferences);
    const setCap = (dailyTokens) => admin.setMemberCap({ userId: user.account.id, dailyTokens });
    if (cap !== undefined) await setCap(cap);
    return {
      ...user,
      setCap,
      chat: await openChat(user.api),
      today: async () => (await user.api.spending.byDay({})).at(-1).chat,
      /** A conversation on one route. */
      async chatOn(routeId: string) {
        const chat = await openChat(user.api);
        const { conversationId } = chat;
        await user.api.chat.update({ conversationId, changes: { routeId }, seen: { routeId: null } });
        return chat;
      },
    };
  }

  const addRoute = async (api, changes = {}, apiKey?: string) =>
    (await api.models.create({ settings: routeSettings(instance.model.url, changes), apiKey })).id;

  return { ...instance, admin, join, addRoute };
}
