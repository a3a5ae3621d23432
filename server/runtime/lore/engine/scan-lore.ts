import type { FiredLore, LoreCause, LoreObstacle, LoreTimers } from "#contracts/lore.ts";
import { Budget } from "./budget.ts";
import type { BookKey, CompiledBook, Rule } from "./compile-book.ts";
import { causeOf, closedGate, keyScore, type Progress, unmetCondition } from "./gates.ts";
import { type Candidate, settleGroups } from "./groups.ts";
import { passageOf, renderEntry, titleOf } from "./render-entry.ts";
import { type Passage, Sightings } from "./sightings.ts";
import { nextTimers, runningTimers, type Timer } from "./timers.ts";

export interface Scan extends Progress {
  /** The newest visible messages, oldest first. */
  recent: { name: string; text: string }[];
  contextTokens: number;
  /** What the scan for the previous reply on this branch returned. */
  timers: LoreTimers | undefined;
  random(): number;
  expand(text: string): string;
}

/** The books that apply, in tiers. The budget goes to the first tier's entries first. */
export type Shelf = CompiledBook[][];

export interface RecalledLore {
  /** In placing order. */
  fired: FiredLore[];
  /** The first few entries that there was no room for. */
  overBudget: FiredLore[];
  timers: LoreTimers;
}

const mostOverBudget = 20;

/** Decides which entries go into one reply's prompt. */
export async function scanLore(shelf: Shelf, scan: Scan): Promise<RecalledLore> {
  const { fired, overBudget, timers } = await new LoreScan(shelf, scan).run();
  return { fired: fired.filter(({ text }) => text), overBudget, timers };
}

export class LoreScan {
  readonly #books: CompiledBook[];
  readonly #ranks: Map<CompiledBook, number>;
  readonly #scan: Scan;
  readonly #sightings: Sightings;
  readonly #timers: Map<Rule, Timer>;
  readonly #budget: Budget;
  readonly #fired = new Map<Rule, FiredLore>();
  readonly #overBudget: FiredLore[] = [];
  /** Entries that had a cause to fire and, so far, have not. */
  readonly #missed = new Map<Rule, { cause: LoreCause; obstacle: LoreObstacle }>();
  /** Entries that have had their one chance at groups, probability and the budget. */
  readonly #settled = new Set<Rule>();
  readonly #groups = new Map<string, Rule>();
  /** Entries that wait for a level of recursion. */
  readonly #waiting = new Set<Rule>();
  #level = 0;
  /** Zero while the conversation alone is scanned, and one more for each round of recursion. */
  #step = 0;

  constructor(shelf: Shelf, scan: Scan) {
    const books = shelf.flat();
    const depth = books.reduce((deepest, book) => Math.max(deepest, book.scanDepth), 0);
    const newest = scan.recent.toReversed().slice(0, depth);
    const messages = newest.map(({ name, text }) => `${name}: ${text}`);
    this.#books = books;
    this.#ranks = new Map(shelf.flatMap((tier, rank) => tier.map((book) => [book, rank])));
    this.#scan = scan;
    this.#sightings = new Sightings(books, messages, scan.expand);
    this.#timers = runningTimers(books, scan.timers ?? {}, scan.chatLength);
    this.#budget = new Budget(books, scan.contextTokens);
  }

  async run() {
    const usersOf = (keys: BookKey[]) => keys.flatMap((key) => key.rules);
    let passages = this.#pass([
      ...this.#timers.keys(),
      ...this.#books.flatMap((book) => book.keyless),
      ...usersOf(await this.#sightings.readConversation()),
    ]);
    while (passages.length > 0 || (this.#step > 0 && this.#waiting.size > 0)) {
      this.#step++;
      const books = this.#books.filter((book) => recurses(book, this.#step) && this.#budget.isOpen(book));
      if (books.length === 0) break;
      const woken = this.#step === 1 || passages.length === 0 ? this.#openNextLevel(passages.length > 0) : [];
      const touched = [...woken, ...usersOf(await this.#sightings.readPassages(books, passages))];
      passages = this.#pass(touched.filter((rule) => books.includes(rule.book)));
    }
    const placed = [...this.#fired].sort(([a], [b]) => a.entry.order - b.entry.order || this.#byPlace(a, b));
    return {
      fired: placed.map(([, lore]) => lore),
      overBudget: this.#overBudget,
      timers: nextTimers(this.#timers, [...this.#fired.keys()], this.#scan.chatLength),
      missed: this.#missed,
      unfinished: this.#sightings.unfinished,
    };
  }

  /** The lowest level that any entry has opens with recursion itself, and each higher one when nothing is new. */
  #openNextLevel(isFirst: boolean): Rule[] {
    const levels = isFirst
      ? this.#books.map((book) => book.lowestLevel)
      : Array.from(this.#waiting, ({ entry }) => entry.recursionLevel);
    this.#level = levels.reduce((lowest, level) => Math.min(lowest, level));
    const woken = [...this.#waiting].filter(({ entry }) => entry.recursionLevel <= this.#level);
    for (const rule of woken) this.#waiting.delete(rule);
    return woken;
  }

  /** Takes entries through their gates, groups, probability and the budget. Returns the text to scan next. */
  #pass(touched: Rule[]): Passage[] {
    const { random, expand } = this.#scan;
    const isSticky = ({ cause }: Candidate) => Number(cause.type === "sticky");
    const candidates = [...new Set(touched)]
      .flatMap((rule) => this.#consider(rule) ?? [])
      .sort((a, b) => isSticky(b) - isSticky(a) || this.#byImportance(a.rule, b.rule));
    const score = (rule: Rule) => keyScore(rule, this.#sightings);
    const losers = settleGroups(candidates, { taken: this.#groups, score, random });

    const passages: Passage[] = [];
    for (const candidate of candidates) {
      const { rule, cause } = candidate;
      const { probability, preventRecursion, groups } = rule.entry;
      const lost = losers.get(rule);
      const miss = (obstacle: LoreObstacle) => this.#missed.set(rule, { cause, obstacle });
      this.#settled.add(rule);
      if (lost) miss({ type: "group", group: lost.group, winner: titleOf(lost.winner) });
      else if (!isSticky(candidate) && probability < 100 && random() * 100 >= probability) {
        miss({ type: "probability", percent: probability });
      } else {
        const lore = this.#admit(candidate);
        if (!lore) {
          miss({ type: "budget" });
          continue;
        }
        this.#missed.delete(rule);
        this.#fired.set(rule, lore);
        for (const group of groups) this.#groups.set(group, rule);
        if (!preventRecursion && recurses(rule.book, this.#step + 1))
          passages.push(passageOf(rule, lore, expand));
      }
    }
    return passages;
  }

  #consider(rule: Rule): Candidate | undefined {
    const timer = this.#timers.get(rule);
    const cause = this.#settled.has(rule) ? undefined : causeOf(rule, timer, this.#sightings);
    if (!cause) return undefined;
    const obstacle =
      closedGate(rule, timer, this.#scan) ??
      (cause.type === "sticky" ? undefined : this.#recursionGate(rule)) ??
      (cause.type === "key" ? unmetCondition(rule, this.#sightings) : undefined);
    if (!obstacle) return { rule, cause };
    if (obstacle.type === "recursionOnly") this.#waiting.add(rule);
    this.#missed.set(rule, { cause, obstacle });
    return undefined;
  }

  #recursionGate({ entry }: Rule): LoreObstacle | undefined {
    if (this.#step > 0 && entry.excludeRecursion) return { type: "noRecursion" };
    return entry.recursionLevel > this.#level ? { type: "recursionOnly" } : undefined;
  }

  #admit(candidate: Candidate): FiredLore | undefined {
    const { book, entry } = candidate.rule;
    const render = () => renderEntry(candidate, this.#scan.expand, this.#scan.chatLength);
    const payer = entry.ignoreBudget ? "exempt" : book;
    const isOpen = this.#budget.isOpen(payer);
    const isReported = this.#overBudget.length < mostOverBudget;
    if (!isOpen && !isReported) return undefined;
    const lore = render();
    if (isOpen && this.#budget.admit(payer, lore.tokens)) return lore;
    if (isReported) this.#overBudget.push(lore);
    return undefined;
  }

  #byImportance(a: Rule, b: Rule): number {
    const rank = ({ book }: Rule) => this.#ranks.get(book) ?? 0;
    return rank(a) - rank(b) || b.entry.order - a.entry.order || this.#byPlace(a, b);
  }

  #byPlace(a: Rule, b: Rule): number {
    return this.#books.indexOf(a.book) - this.#books.indexOf(b.book) || a.place - b.place;
  }
}

function recurses({ settings }: CompiledBook, step: number): boolean {
  return settings.recursive && step <= (settings.recursionSteps ?? step);
}
