import { randomUUID } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunningProduct } from "../../tests/support/running-product.ts";
import { writeChatFile } from "./chat-file.ts";
import { importFile, loreKey, worldInfo } from "./library.ts";
import { timed } from "./measure.ts";
import { proseWriter } from "./prose.ts";

const warmUpTurns = 10;
export const turns = 60;
export const loreEntries = 1000;
const write = proseWriter("turn");

/** A new member with an imported chat of that length, whose turns are timed. */
export async function openChat(product: RunningProduct, messages: number) {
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
  return { api, conversationId, messages, times, takeTurn };
}

/** In turn, so that the machine's moods fall on every chat alike. */
export async function takeTurns(chats: Awaited<ReturnType<typeof openChat>>[]): Promise<void> {
  for (let turn = 0; turn < warmUpTurns + turns; turn++) {
    for (const chat of chats) {
      await chat.takeTurn(turn);
      await sleep(20);
    }
  }
}
