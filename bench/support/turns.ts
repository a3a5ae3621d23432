import type { Turn } from "./memory-bench.ts";
import type { proseWriter } from "./prose.ts";

/** Short, because every one is embedded. They come in sittings of forty, a minute apart. */
export function turnsOf(write: ReturnType<typeof proseWriter>, count: number): Turn[] {
  return Array.from({ length: count }, (_, index) => ({
    speaker: index % 2 === 0 ? "Ilo" : "Mira",
    at: new Date(Date.UTC(2024, 0, 1, 8 * Math.floor(index / 40), index % 40)).toISOString(),
    text: write.sentences(1, 2),
  }));
}
