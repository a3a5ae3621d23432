import { randomUUID } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type RunningProduct, startProduct } from "../tests/support/running-product.ts";
import { writeChatFile } from "./support/chat-file.ts";
import { importFile, loreKey, worldInfo } from "./support/library.ts";
import { percentile, rounded, timed } from "./support/measure.ts";
import { proseWriter } from "./support/prose.ts";

const warmUpTurns = 10;
const turns = 60;
const loreEntries = 1000;
const write = proseWriter("turn");

async function openChat(product: RunningProduct, messages: number) {
  const { api, cookie } = await product.addUser();
  const file = path.join(product.dataDir, "chat.jsonl");
  await writeChatFile(file, { messages });
  await importFile(product.url, cookie, worldInfo(loreEntries), "mira");
  const { id: conversationId } = await importFile(product.url, cookie, file);
  const times = { open: [] as number[], toModel: [] as number[], toSaved: [] as number[] };

  async function takeTurn(turn: number): Promise<void> {
    const openMs = await timed(() => api.chat.thread.query({ conversationId }));
    const text = `${loreKey(turn)} ${write.turn()}`;
    const called = product.model.nextCall();
    const start = performance.now();
    const sent = api.chat.send.mutate({ id: randomUUID(), conversationId, parentId: null, text });
    const call = await called;
    const toModelMs = performance.now() - start;
    if (!call.prompt.includes(text) || call.prompt.length < 80_000)
      throw new Error("The context is not full.");
    call.say(write.reply()).finish();
    const input = JSON.stringify({ messageId: (await sent).replyId });
    const stream = await fetch(`${product.url}/api/trpc/chat.follow?input=${input}`, { headers: { cookie } });
    if (!(await stream.text()).includes('"status":"complete"'))
      throw new Error("The reply did not complete.");
    if (turn < warmUpTurns) return;
    times.toSaved.push(performance.now() - start);
    times.toModel.push(toModelMs);
    times.open.push(openMs);
  }
  return { messages, times, takeTurn };
}

export async function run(): Promise<void> {
  const product = await startProduct({ WAYFOLK_MODEL_CONTEXT: "32768" });
  try {
    const chats = await Array.fromAsync([1000, 10_000, 100_000], (size) => openChat(product, size));
    // In turn, so that the machine's moods fall on every chat alike.
    for (let turn = 0; turn < warmUpTurns + turns; turn++) {
      for (const chat of chats) {
        await chat.takeTurn(turn);
        await sleep(20);
      }
    }
    const shortestMs = percentile(chats[0]?.times.toSaved ?? [], 0.5);
    console.log(
      `\nA turn over HTTP at a full 32k context with ${loreEntries} lore entries, ms (${turns} turns)`,
    );
    console.table(
      chats.map(({ messages, times }) => ({
        messages,
        "read the last page": percentile(times.open, 0.5),
        "send to model p50": percentile(times.toModel, 0.5),
        "send to model p95": percentile(times.toModel, 0.95),
        "send to saved p50": percentile(times.toSaved, 0.5),
        "against 1,000": rounded(percentile(times.toSaved, 0.5) / shortestMs, 2),
      })),
    );
  } finally {
    await product.close();
  }
}
