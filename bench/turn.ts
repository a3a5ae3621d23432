import { startProduct } from "../tests/support/running-product.ts";
import { percentile, rounded } from "./support/measure.ts";
import { loreEntries, openChat, takeTurns, turns } from "./support/timed-chat.ts";

export async function run(): Promise<void> {
  const product = await startProduct({ WAYFOLK_MODEL_CONTEXT: "32768" });
  try {
    const chats = await Array.fromAsync([1000, 10_000, 100_000], (size) => openChat(product, size));
    await takeTurns(chats);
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
