import { searchTermsOf } from "../../../keywords.ts";
import type { Entry } from "../../substrate.ts";
import { type Period, periodOf } from "./named-periods.ts";
import { VectorTable } from "./vector-table.ts";
import { asksSomething, endsAsking, speaksOfSelf } from "./wording.ts";

/** What ranking needs of a record. The text itself is not kept. */
export interface IndexedRecord {
  id: string;
  /** Its place in the index's arrays. A changed record gets a new one. */
  slot: number;
  seq: number;
  isFact: boolean;
  speakerName: string | null;
  atMs: number;
  days: Period[];
  /** The messages of its conversation, by depth. */
  thread: (IndexedRecord | undefined)[] | undefined;
  depth: number;
  terms: Term[];
  asks: boolean;
  endsAsking: boolean;
  speaksOfSelf: boolean;
}

export interface Term {
  text: string;
  /** How many records hold it now. */
  holders: number;
  /** `slot * 4 + repeats` for each record that ever held it, oldest first. */
  postings: number[];
}

// Measured on V8's heap.
const bytesPerRecord = 420;
const bytesPerPosting = 20;
const bytesPerTerm = 260;
const noDays: Period[] = [];

/** One circle's records, searchable by term, by meaning and by their place in a conversation. */
export class CircleIndex {
  /** A withdrawn record leaves a hole. */
  readonly records: (IndexedRecord | undefined)[] = [];
  /** By slot, in terms. Zero for a hole. */
  readonly lengths: number[] = [];
  readonly terms = new Map<string, Term>();
  readonly threads = new Map<string, (IndexedRecord | undefined)[]>();
  readonly speakerNames = new Set<string>();
  readonly vectors = new VectorTable();
  totalLength = 0;
  readonly #byId = new Map<string, IndexedRecord>();
  #postingCount = 0;

  get size(): number {
    return this.#byId.size;
  }

  get bytes(): number {
    const wordBytes = this.#postingCount * bytesPerPosting + this.terms.size * bytesPerTerm;
    return (this.records.length + 1) * bytesPerRecord + wordBytes + this.vectors.bytes;
  }

  find(id: string): IndexedRecord | undefined {
    return this.#byId.get(id);
  }

  apply(entry: Entry): void {
    this.drop(entry.id);
    if (!entry.text) return;
    const slot = this.records.length;
    const written = searchTermsOf(entry.text);
    const record: IndexedRecord = {
      id: entry.id,
      slot,
      seq: entry.seq,
      isFact: entry.kind !== "episodic",
      speakerName: entry.speakerName,
      atMs: entry.at.getTime(),
      days: entry.days.length > 0 ? entry.days.map(periodOf) : noDays,
      thread: this.#threadOf(entry),
      depth: entry.depth ?? 0,
      terms: this.#post(slot, written),
      asks: asksSomething(entry.text),
      endsAsking: endsAsking(entry.text),
      speaksOfSelf: speaksOfSelf(entry.text),
    };
    this.records.push(record);
    this.lengths.push(Math.max(1, written.length));
    this.totalLength += Math.max(1, written.length);
    this.#byId.set(record.id, record);
    // Of the swipes at one depth, the newest is the likeliest to be in view.
    if (record.thread) record.thread[record.depth] = record;
    if (record.speakerName) this.speakerNames.add(record.speakerName);
  }

  drop(id: string): void {
    const record = this.#byId.get(id);
    if (!record) return;
    for (const term of record.terms) {
      if (--term.holders > 0) continue;
      this.terms.delete(term.text);
      this.#postingCount -= term.postings.length;
    }
    if (record.thread?.[record.depth] === record) record.thread[record.depth] = undefined;
    this.totalLength -= this.lengths[record.slot] ?? 0;
    this.lengths[record.slot] = 0;
    this.records[record.slot] = undefined;
    this.vectors.drop(record.slot);
    this.#byId.delete(id);
  }

  #threadOf({ kind, conversationId, depth }: Entry): IndexedRecord["thread"] {
    if (kind !== "episodic" || conversationId === null || depth === null) return undefined;
    if (!this.threads.has(conversationId)) this.threads.set(conversationId, []);
    return this.threads.get(conversationId);
  }

  #post(slot: number, written: string[]): Term[] {
    const held: Term[] = [];
    for (const text of written) {
      const term = this.terms.get(text) ?? this.#addTerm(text);
      const last = term.postings.at(-1) ?? -1;
      if (last >> 2 !== slot) {
        term.postings.push(slot * 4);
        term.holders++;
        held.push(term);
      } else if (last % 4 < 3) term.postings[term.postings.length - 1] = last + 1;
    }
    this.#postingCount += held.length;
    // A copy has no spare room at its end.
    return held.slice();
  }

  #addTerm(slice: string): Term {
    // A slice of a string would keep the whole text alive.
    const term = { text: structuredClone(slice), holders: 0, postings: [] };
    this.terms.set(term.text, term);
    return term;
  }
}
