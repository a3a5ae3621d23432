import { LRUCache } from "lru-cache";
import type { EmbedderStatus } from "#contracts/embedder.ts";
import type { Platform } from "#platform";
import { readEntries } from "../read-entries.ts";
import type { CircleState, Substrate } from "../substrate.ts";
import { CircleIndex } from "./search/circle-index.ts";
import { rankRecords } from "./search/rank-records.ts";

export interface BuiltInSubstrate extends Substrate {
  /** The same in every process. */
  status(): Promise<EmbedderStatus>;
}

export function openBuiltInSubstrate({ pool }: Platform): BuiltInSubstrate {
  const indexes = new LRUCache<string, CircleIndex>({ max: 100 });

  async function indexOf({ id, generation, head }: CircleState): Promise<CircleIndex> {
    const index = indexes.get(`${id} ${generation}`) ?? new CircleIndex();
    indexes.set(`${id} ${generation}`, index);
    while (index.head < head) {
      const entries = await readEntries(pool, id, index.head, 500);
      if (entries.length === 0) break;
      for (const entry of entries) if (entry.seq > index.head) index.apply(entry);
    }
    return index;
  }

  return {
    rank: async (question) => rankRecords(await Promise.all(question.circles.map(indexOf)), question),
    warm: (circles) => void Promise.allSettled(circles.map(indexOf)),
    catchUp: async () => {},
    status: async () => ({ state: "off", cause: "unused" }),
    close: async () => indexes.clear(),
  };
}
