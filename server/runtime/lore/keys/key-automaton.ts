const root = 0;
const none = -1;

/**
 * Finds which of many words occur in a text, in one pass over the text (Aho-Corasick). The trie is laid out
 * breadth first in typed arrays, so that a node's children are neighbours and a node costs 18 bytes.
 */
export class KeyAutomaton {
  readonly #words: string[];
  /** The code unit that leads to each node. */
  readonly #unit: Uint16Array;
  /** A node's children run from its own value up to the next node's. */
  readonly #firstChild: Int32Array;
  /** The node for the longest proper suffix that is in the trie. */
  readonly #fallback: Int32Array;
  /** The node for the longest suffix that is a word, the node itself included. */
  readonly #match: Int32Array;
  readonly #wordAt: Int32Array;

  /** The words are distinct and not empty. */
  constructor(words: Iterable<string>) {
    const sorted = [...words].sort();
    const size = sorted.reduce((sum, word, at) => sum + word.length - sharedLength(word, sorted[at - 1]), 1);
    this.#words = sorted;
    this.#unit = new Uint16Array(size);
    this.#firstChild = new Int32Array(size + 1);
    this.#fallback = new Int32Array(size);
    this.#match = new Int32Array(size);
    this.#wordAt = new Int32Array(size).fill(none);

    // Each node stands for the run of sorted words that begin with its prefix.
    let level = [{ from: 0, to: sorted.length }];
    for (let depth = 0, node = root, nodes = 1; level.length > 0; depth++) {
      const below: typeof level = [];
      for (let { from, to } of level) {
        if (sorted[from]?.length === depth) this.#wordAt[node] = from++;
        const fallback = this.#fallback[node] ?? root;
        this.#match[node] = this.#wordAt[node] === none ? (this.#match[fallback] ?? root) : node;
        this.#firstChild[node] = nodes;
        while (from < to) {
          const start = from;
          const unit = sorted[from]?.charCodeAt(depth) ?? 0;
          while (from < to && sorted[from]?.charCodeAt(depth) === unit) from++;
          this.#unit[nodes] = unit;
          this.#fallback[nodes++] = node === root ? root : this.#step(fallback, unit);
          below.push({ from: start, to: from });
        }
        this.#firstChild[++node] = nodes;
      }
      level = below;
    }
  }

  /** Each word that occurs in the text, once. */
  find(text: string): string[] {
    const seen = new Set<number>();
    for (let at = 0, node = root; at < text.length; at++) {
      node = this.#step(node, text.charCodeAt(at));
      // A word that was seen before had its suffixes seen with it.
      for (let match = this.#match[node]; match && !seen.has(match); ) {
        seen.add(match);
        match = this.#match[this.#fallback[match] ?? root];
      }
    }
    return Array.from(seen, (node) => this.#words[this.#wordAt[node] ?? none] ?? "");
  }

  #step(from: number, unit: number): number {
    for (let node = from; ; node = this.#fallback[node] ?? root) {
      let low = this.#firstChild[node] ?? 0;
      let high = this.#firstChild[node + 1] ?? 0;
      while (low < high) {
        const middle = (low + high) >>> 1;
        const found = this.#unit[middle] ?? 0;
        if (found === unit) return middle;
        if (found < unit) low = middle + 1;
        else high = middle;
      }
      if (node === root) return root;
    }
  }
}

function sharedLength(word: string, other = ""): number {
  let length = 0;
  while (length < other.length && word[length] === other[length]) length++;
  return length;
}
