import { setImmediate } from "node:timers/promises";
import PQueue from "p-queue";
import type pg from "pg";
import { readEntries } from "../../read-entries.ts";
import type { CircleState } from "../../substrate.ts";
import { CircleIndex } from "./circle-index.ts";

interface StoredVector {
  memoryId: string;
  seq: number;
  serial: string;
  vector: Buffer;
}

const entriesPerPage = 250;
const vectorsPerPage = 2000;

/** Keeps an index of one circle in step with Postgres, and within a bound. */
export class CircleCopy {
  index = new CircleIndex();
  readonly #pool: pg.Pool;
  readonly #circleId: string;
  readonly #maxBytes: number;
  readonly #updates = new PQueue({ concurrency: 1 });
  #head = 0;
  /** Messages up to this change are left out, because the circle is too large to hold. */
  #floor = 0;
  #modelKey: string | undefined;
  #vectorSerial = "0";

  constructor(pool: pg.Pool, circleId: string, maxBytes: number) {
    this.#pool = pool;
    this.#circleId = circleId;
    this.#maxBytes = maxBytes;
  }

  update({ head }: CircleState, modelKey: string | undefined): Promise<CircleIndex> {
    return this.#updates.add(async () => {
      for (;;) {
        await this.#readEntries(head);
        if (modelKey && !this.#isTooLarge()) await this.#readVectors(modelKey);
        const { size, records, bytes } = this.index;
        const isMostlyHoles = records.length > 2 * size + 1000;
        if (!isMostlyHoles && !this.#isTooLarge()) return this.index;
        if (!isMostlyHoles) {
          const changesThatFit = ((this.#head - this.#floor) * 0.75 * this.#maxBytes) / bytes;
          this.#floor = Math.max(head, this.#head) - Math.max(0, Math.floor(changesThatFit));
        }
        [this.index, this.#head, this.#vectorSerial] = [new CircleIndex(), 0, "0"];
      }
    });
  }

  #isTooLarge(): boolean {
    return this.index.bytes > this.#maxBytes && this.#head > this.#floor;
  }

  async #readEntries(head: number): Promise<void> {
    while (this.#head < head && !this.#isTooLarge()) {
      const entries = await readEntries(this.#pool, this.#circleId, this.#head, entriesPerPage);
      for (const entry of entries) {
        const isWanted =
          entry.seq > this.#floor || (entry.kind !== "episodic" && this.index.bytes < this.#maxBytes / 8);
        if (isWanted) this.index.apply(entry);
        else this.index.drop(entry.id);
        // Other people's questions share this thread.
        if (entry.text.length > 10_000) await setImmediate();
      }
      this.#head = Math.max(entries.at(-1)?.seq ?? 0, entries.length < entriesPerPage ? head : 0);
    }
  }

  /** One process writes vectors at a time, so their serials are in commit order. */
  async #readVectors(modelKey: string): Promise<void> {
    if (modelKey !== this.#modelKey) {
      this.index.vectors.clear();
      [this.#modelKey, this.#vectorSerial] = [modelKey, "0"];
    }
    for (let isFullPage = true; isFullPage; ) {
      const { rows } = await this.#pool.query<StoredVector>({
        name: "read-vectors",
        text: `SELECT "memoryId", seq, serial, vector FROM memory_vectors
          WHERE "circleId" = $1 AND model = $2 AND serial > $3 ORDER BY serial LIMIT ${vectorsPerPage}`,
        values: [this.#circleId, modelKey, this.#vectorSerial],
      });
      // A vector can be newer than the question.
      await this.#readEntries(Math.max(0, ...rows.map(({ seq }) => seq)));
      for (const { memoryId, seq, serial, vector } of rows) {
        const record = this.index.find(memoryId);
        if (record?.seq === seq) this.index.vectors.set(record.slot, new Int8Array(vector));
        this.#vectorSerial = serial;
      }
      isFullPage = rows.length === vectorsPerPage;
    }
  }
}
