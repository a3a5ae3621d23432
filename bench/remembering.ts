import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { startProduct } from "../tests/support/running-product.ts";
import { rareWords } from "./support/chat-file.ts";
import { median, percentile, rounded, timed } from "./support/measure.ts";
import { openChat, takeTurns, turns } from "./support/timed-chat.ts";

const sizes = [1000, 10_000, 100_000];

async function secondsUntil(isDone: () => Promise<boolean>): Promise<number> {
  const start = performance.now();
  while (!(await isDone())) await sleep(250);
  return rounded((performance.now() - start) / 1000, 1);
}

export async function run(): Promise<void> {
  const product = await startProduct({ WAYFOLK_MODEL_CONTEXT: "32768" });
  try {
    const { governance } = (await product.addUser({ role: "moderator" })).api;
    const chats = await Array.fromAsync(sizes, async (size) => {
      const chat = await openChat(product, size);
      const { memory } = chat.api;
      await memory.setConsent.mutate({ consents: true });
      await memory.learn.mutate({ facts: false });
      const learnS = await secondsUntil(
        async () => (await memory.status.query()).learning.messagesLeft === 0,
      );
      const syncS = await secondsUntil(
        async () => (await governance.search.query({ state: "pending" })).memories.length === 0,
      );
      const agentId = (await memory.agents.query({}))[0]?.agentId ?? "";
      const loadMs = await timed(() => memory.list.query({ agentId, words: rareWords.en }));
      return { ...chat, agentId, learnS, syncS, loadMs };
    });
    product.model.standing = (call) =>
      call.answer(call.prompt.includes("# Known notes") ? '{"notes":[]}' : "So far, so good.");
    await takeTurns(chats);

    const rows = await Array.fromAsync(
      chats,
      async ({ api: { memory }, agentId, conversationId, ...chat }) => ({
        messages: chat.messages,
        "learn, s": chat.learnS,
        "then synced, s": chat.syncS,
        "first recall": rounded(chat.loadMs),
        "send to model p50": percentile(chat.times.toModel, 0.5),
        "send to saved p50": percentile(chat.times.toSaved, 0.5),
        timeline: await median(9, () => timed(() => memory.list.query({ agentId }))),
        search: await median(9, () => timed(() => memory.list.query({ agentId, words: "an old lantern" }))),
        console: await median(9, () => timed(() => governance.search.query({ agentId }))),
        forget: await median(3, async (round) => {
          const id = randomUUID();
          await memory.add.mutate({
            id,
            agentId,
            conversationId,
            text: `Hid ${round} sapphires behind the harpsichord.`,
          });
          return timed(() => memory.forget.mutate({ id }));
        }),
      }),
    );
    console.log(`\nMemory over HTTP, by words alone, at a full 32k context, ms (${turns} turns)`);
    console.table(rows);
  } finally {
    await product.close();
  }
}
