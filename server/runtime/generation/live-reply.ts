import { EventEmitter } from "node:events";
import type { Outcome, ReplyFrame } from "#contracts/frames.ts";
import { Wakeup } from "#platform";

const channels = ["reasoning", "text"] as const;
type Channel = (typeof channels)[number];
type Delta = Extract<ReplyFrame, { type: "delta" }>;

/** How much of a reply one reader has seen. */
export interface ReadingPlace {
  restarts: number;
  text: number;
  reasoning: number;
}

/** A reply while it is being written. Readers pull what is new, so none can slow the writer or another reader. */
export class LiveReply {
  text: string;
  reasoning: string;
  restarts = 0;
  outcome: Outcome | undefined;
  readonly #keptLength: number;
  readonly #watchers = new EventEmitter().setMaxListeners(0);

  constructor({ text, reasoning } = { text: "", reasoning: "" }) {
    this.text = text;
    this.reasoning = reasoning;
    this.#keptLength = text.length;
  }

  append(channel: Channel, text: string): void {
    this[channel] += text;
    this.#watchers.emit("change");
  }

  /** Leaves alone the text that the reply started with. */
  moveTextToReasoning(): void {
    this.reasoning += this.text.slice(this.#keptLength);
    this.text = this.text.slice(0, this.#keptLength);
    this.restarts++;
    this.#watchers.emit("change");
  }

  end(outcome: Outcome): void {
    this.outcome = outcome;
    this.#watchers.emit("change");
  }

  watch(watcher: () => void): () => void {
    this.#watchers.on("change", watcher);
    return () => this.#watchers.off("change", watcher);
  }

  get place(): ReadingPlace {
    return { restarts: this.restarts, text: this.text.length, reasoning: this.reasoning.length };
  }

  /** What was added since a place that has seen every restart. */
  deltasSince(place: ReadingPlace): Delta[] {
    return channels
      .filter((channel) => this[channel].length > place[channel])
      .map((channel) => ({
        type: "delta",
        channel,
        offset: place[channel],
        text: this[channel].slice(place[channel]),
      }));
  }

  /** The whole reply as a mode A stream. It stops short only for a reader who has left. */
  async *frames(signal: AbortSignal): AsyncGenerator<ReplyFrame> {
    const wakeup = new Wakeup();
    const unwatch = this.watch(wakeup.wake);
    signal.addEventListener("abort", wakeup.wake);
    try {
      let place = { restarts: this.restarts, text: 0, reasoning: 0 };
      while (!signal.aborted) {
        const frames: ReplyFrame[] =
          place.restarts === this.restarts
            ? this.deltasSince(place)
            : [{ type: "restart" }, ...this.deltasSince({ ...place, text: 0, reasoning: 0 })];
        const { outcome } = this;
        place = this.place;
        yield* frames;
        if (outcome) return yield { type: "done", ...outcome };
        await wakeup.wait();
      }
    } finally {
      unwatch();
      signal.removeEventListener("abort", wakeup.wake);
    }
  }
}
