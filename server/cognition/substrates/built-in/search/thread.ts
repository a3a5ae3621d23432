// The search thread's tasks. It has its own connections, so that loading a circle costs the web thread nothing.
import { LRUCache } from "lru-cache";
import pg from "pg";
import { workerData } from "piscina";
import type { CircleState, Question } from "../../substrate.ts";
import { CircleCopy } from "./circle-copy.ts";
import type { CircleIndex } from "./circle-index.ts";
import { rankRecords } from "./rank-records.ts";

export interface ThreadSettings {
  databaseUrl: string;
  maxBytes: number;
  idleMs: number;
}

export interface WarmTask {
  circles: CircleState[];
  modelKey?: string;
}

export interface RankTask {
  question: Question;
  modelKey?: string;
  vector?: Int8Array;
}

const { databaseUrl, maxBytes, idleMs }: ThreadSettings = workerData;
const pool = new pg.Pool({
  connectionString: databaseUrl,
  application_name: "wayfolk-search",
  max: 3,
  idleTimeoutMillis: 60_000,
  connectionTimeoutMillis: 10_000,
});
// A broken connection fails its query and is replaced, but an unheard error event would end the thread.
pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));

const copies = new LRUCache<string, { generation: number; copy: CircleCopy }>({
  maxSize: maxBytes,
  sizeCalculation: ({ copy }) => Math.min(maxBytes, copy.index.bytes),
  ttl: idleMs,
  ttlAutopurge: true,
});

async function indexOf(circle: CircleState, modelKey: string | undefined): Promise<CircleIndex> {
  const { id, generation } = circle;
  const held = copies.get(id);
  // A quarter is left for the circles that are searched beside a very large one.
  const copy = held?.generation === generation ? held.copy : new CircleCopy(pool, id, 0.75 * maxBytes);
  copies.set(id, { generation, copy });
  const index = await copy.update(circle, modelKey);
  // Only a new value is measured again.
  copies.set(id, { generation, copy });
  return index;
}

export async function warm({ circles, modelKey }: WarmTask): Promise<void> {
  await Promise.all(circles.map((circle) => indexOf(circle, modelKey)));
}

export async function rank({ question, modelKey, vector }: RankTask): Promise<string[]> {
  const indexes = await Promise.all(question.circles.map((circle) => indexOf(circle, modelKey)));
  return rankRecords(indexes, question, vector);
}
