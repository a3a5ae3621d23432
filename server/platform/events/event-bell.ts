import { EventEmitter } from "node:events";
import pg from "pg";
import type { Logger } from "../log.ts";

export const eventChannel = "wayfolk_events";
const reconnectDelayMs = 1000;

/** Tells this process when any process has committed an event for a user. */
export class EventBell {
  readonly #listeners = new EventEmitter().setMaxListeners(0);
  readonly #connection: pg.ClientConfig;
  readonly #pool: pg.Pool;
  readonly #log: Logger;
  #client: pg.Client | undefined;
  #reconnect: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(connection: pg.ClientConfig, pool: pg.Pool, log: Logger) {
    this.#pool = pool;
    this.#connection = connection;
    this.#log = log;
  }

  /** Returns the function that stops listening. */
  listen(userId: string, listener: () => void): () => void {
    if (!this.#client && !this.#closed) void this.#connect();
    this.#listeners.on(userId, listener);
    return () => this.#listeners.off(userId, listener);
  }

  /** Wakes the listeners of a name in every process, without waiting. For a hint that may be lost. */
  ring(name: string): void {
    this.#pool.query("SELECT pg_notify($1, $2)", [eventChannel, name]).catch((error: unknown) => {
      this.#log.debug({ err: error }, "could not ring the bell");
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#reconnect);
    await this.#client?.end();
  }

  async #connect(): Promise<void> {
    const client = new pg.Client({ ...this.#connection, keepAlive: true });
    this.#client = client;
    client.on("notification", ({ payload }) => payload && this.#listeners.emit(payload));
    client.on("error", (error) => this.#log.debug({ err: error }, "the event connection broke"));
    client.once("end", () => {
      if (!this.#closed) this.#reconnect = setTimeout(() => void this.#connect(), reconnectDelayMs);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${eventChannel}`);
      // Anything may have happened while nobody was listening.
      for (const userId of this.#listeners.eventNames()) this.#listeners.emit(userId);
    } catch (error) {
      this.#log.debug({ err: error }, "could not listen for events");
      await client.end();
    }
  }
}
