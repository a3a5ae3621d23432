import type { EmbedderStatus } from "#contracts/embedder.ts";
import type { HindsightHealth, RecallStatus } from "#contracts/memory-engine.ts";

const shareOf = (done: number, total: number) => (total > 0 ? Math.floor((100 * done) / total) / 100 : null);

export function recallStatusOf(embedder: EmbedderStatus, hindsight: HindsightHealth | null): RecallStatus {
  if (hindsight?.state === "copying") {
    return { recall: "standingIn", progress: shareOf(hindsight.done, hindsight.total) };
  }
  if (hindsight) return { recall: hindsight.state === "ready" ? "full" : "standingIn", progress: null };
  if (embedder.state === "fetching") {
    return { recall: "wordsOnly", progress: shareOf(embedder.doneBytes, embedder.totalBytes) };
  }
  if (embedder.state === "embedding") {
    return { recall: "wordsOnly", progress: shareOf(embedder.done, embedder.total) };
  }
  return { recall: embedder.state === "ready" ? "full" : "wordsOnly", progress: null };
}
