import { v7 as newId } from "uuid";
import { api } from "../../api/client.ts";
import { type Problem, problemOf } from "../../api/problem.ts";
import type { BrowserStorage } from "./browser-storage.ts";
import type { ChatStore } from "./chat-store.ts";

export interface Unsent {
  id: string;
  conversationId: string;
  text: string;
  problem?: Problem;
}

const busyRetryMs = 1000;

/**
 * Messages that the server has not yet confirmed. They outlive the page, wait for a reply that is being written,
 * and keep their ids, so sending one again never makes a second turn.
 */
export class Outbox {
  #unsent: Unsent[] = [];
  readonly #sending = new Set<string>();
  readonly #listeners = new Set<() => void>();
  readonly #store: ChatStore;
  readonly #storage: BrowserStorage;

  constructor(store: ChatStore, storage: BrowserStorage) {
    this.#store = store;
    this.#storage = storage;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly all = (): Unsent[] => this.#unsent;

  /** Picks up what an earlier page left, and sends for as long as it is not stopped. */
  start(): () => void {
    this.#update(this.#storage.values().map((stored): Unsent => JSON.parse(stored)));
    return this.#store.subscribe(() => this.#sendWhatIsDue());
  }

  add(conversationId: string, text: string): void {
    // Version 7 ids sort by time, and need no `crypto.randomUUID`, which pages on plain HTTP lack.
    const unsent = { id: newId(), conversationId, text };
    this.#storage.set(unsent.id, JSON.stringify(unsent));
    this.#update([...this.#unsent, unsent]);
  }

  remove(id: string): void {
    this.#storage.set(id, "");
    this.#update(this.#unsent.filter((unsent) => unsent.id !== id));
  }

  retry(which: (unsent: Unsent) => boolean): void {
    this.#update(this.#unsent.map((unsent) => (which(unsent) ? { ...unsent, problem: undefined } : unsent)));
  }

  #update(unsent: Unsent[]): void {
    this.#unsent = unsent;
    for (const listener of this.#listeners) listener();
    this.#sendWhatIsDue();
  }

  #sendWhatIsDue(): void {
    // The stream can confirm a message whose own answer was lost.
    const confirmed = this.#unsent.find(({ id }) => this.#store.message(id));
    if (confirmed) {
      this.remove(confirmed.id);
      return;
    }
    for (const unsent of this.#unsent) {
      const { conversationId, problem } = unsent;
      const isNext = this.#unsent.find((other) => other.conversationId === conversationId) === unsent;
      const busy =
        this.#sending.has(conversationId) || this.#store.leaf(conversationId)?.status === "streaming";
      if (isNext && !problem && !busy) void this.#send(unsent);
    }
  }

  async #send({ id, conversationId, text }: Unsent): Promise<void> {
    this.#sending.add(conversationId);
    try {
      const parentId = this.#store.conversation(conversationId)?.leafId ?? null;
      this.#store.merge(await api.chat.send.mutate({ id, conversationId, parentId, text }));
    } catch (error) {
      const problem = problemOf(error);
      if (problem.code === "REPLY_IN_PROGRESS")
        await new Promise((resolve) => setTimeout(resolve, busyRetryMs));
      else this.#update(this.#unsent.map((unsent) => (unsent.id === id ? { ...unsent, problem } : unsent)));
    }
    this.#sending.delete(conversationId);
    this.#sendWhatIsDue();
  }
}
