import { searchTermsOf } from "../../../keywords.ts";
import type { Entry } from "../../substrate.ts";

export class CircleIndex {
  readonly records = new Map<string, { entry: Entry; terms: Set<string> }>();
  head = 0;
  bytes = 1;

  apply(entry: Entry): void {
    this.head = entry.seq;
    this.bytes += 4 * entry.text.length + 200;
    if (entry.text) this.records.set(entry.id, { entry, terms: new Set(searchTermsOf(entry.text)) });
    else this.records.delete(entry.id);
  }
}
