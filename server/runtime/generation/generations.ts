import { EventEmitter } from "node:events";
import type { Message } from "#contracts/conversation.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { LiveReply } from "./live-reply.ts";

/** The reason given when a person stops a reply, as opposed to the server. */
export const stoppedByUser = new Error("stopped by the user");

export interface Generation {
  reply: LiveReply;
  /** The stored message as it was when writing began. A turn through `/v1` has none. */
  message: Message | undefined;
  controller: AbortController;
  /** Settles once everything is saved. It never rejects. */
  finished: Promise<void>;
}

/** The generations that this process is running. */
export class Generations {
  readonly #byUser = new Map<string, Set<Generation>>();
  readonly #watchers = new EventEmitter().setMaxListeners(0);
  readonly #closing = new AbortController();

  /** Aborts when the process is shutting down. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  add(userId: string, generation: Generation): void {
    const running = this.#byUser.get(userId) ?? new Set();
    this.#byUser.set(userId, running.add(generation));
    const notify = () => this.#watchers.emit(userId);
    generation.reply.watch(notify);
    notify();
    void generation.finished.then(() => {
      running.delete(generation);
      if (running.size === 0) this.#byUser.delete(userId);
    });
  }

  of(userId: string): Generation[] {
    return [...(this.#byUser.get(userId) ?? [])];
  }

  writing(userId: string, messageId: string): Generation | undefined {
    return this.of(userId).find(({ message, reply }) => message?.id === messageId && !reply.outcome);
  }

  /** Calls back whenever one of the user's replies starts, grows or ends. */
  watch(userId: string, watcher: () => void): () => void {
    this.#watchers.on(userId, watcher);
    return () => this.#watchers.off(userId, watcher);
  }

  /** Interrupts every generation, and waits until each has saved what it had. */
  async close(): Promise<void> {
    this.#closing.abort(new WayfolkError("INTERRUPTED"));
    await Promise.all(
      [...this.#byUser.values()].flatMap((running) => [...running].map(({ finished }) => finished)),
    );
  }
}
