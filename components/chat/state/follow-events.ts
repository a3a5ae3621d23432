import { eventFrameSchema } from "#contracts/frames.ts";
import { api } from "../../api/client.ts";
import { problemOf } from "../../api/problem.ts";
import type { ChatStore } from "./chat-store.ts";

export interface EventHandlers {
  onConnection(connected: boolean): void;
  onAccountChanged(): void;
  onLibraryChanged(): void;
  onMemoryChanged(): void;
  onInboxChanged(): void;
  onLifeChanged(): void;
  /** Changes were missed for good, so whatever is on screen must be read again. */
  onReset(): void;
  onSignedOut(): void;
}

const retryMs = [250, 1000, 2000, 3000];

/**
 * Keeps the store in step with the server through one stream. A hidden tab lets go of its stream and resumes
 * when shown, because browsers allow only six connections to a host and open tabs would use them up.
 */
export function followEvents(store: ChatStore, startCursor: number, handlers: EventHandlers): () => void {
  let cursor = startCursor;
  let failures = 0;
  let disconnect = () => {};

  /** Returns false for a frame that breaks the contract. Nothing after it can be trusted. */
  function apply(data: unknown): boolean {
    const frame = eventFrameSchema.safeParse(data).data;
    if (!frame || (frame.type === "changes" && frame.after > cursor)) return false;
    if ("cursor" in frame) cursor = frame.cursor;
    switch (frame.type) {
      case "delta":
        return store.addDelta(frame);
      case "reply":
        store.merge({ messages: [frame.message] });
        return true;
      case "changes":
        store.merge(frame);
        if (frame.accountChanged) handlers.onAccountChanged();
        if (frame.libraryChanged) handlers.onLibraryChanged();
        if (frame.memoryChanged) handlers.onMemoryChanged();
        if (frame.inboxChanged) handlers.onInboxChanged();
        if (frame.lifeChanged) handlers.onLifeChanged();
        return true;
      case "reset":
        store.forgetMessages();
        handlers.onReset();
        return true;
    }
  }

  function connectLater(): void {
    disconnect();
    if (failures > 0) handlers.onConnection(false);
    const timer = setTimeout(connect, retryMs[failures++] ?? retryMs.at(-1));
    disconnect = () => clearTimeout(timer);
  }

  function recover(error: unknown): void {
    disconnect();
    if (problemOf(error).code === "NOT_SIGNED_IN") handlers.onSignedOut();
    else connectLater();
  }

  function connect(): void {
    disconnect();
    if (document.hidden) return;
    let started = false;
    const subscription = api.events.follow.subscribe(
      { lastEventId: String(cursor) },
      {
        onStarted() {
          started = true;
          handlers.onConnection(true);
        },
        onData({ data }) {
          if (apply(data)) failures = 0;
          else connectLater();
        },
        // The browser's own retry gives up for good on a proxy's 502, so every break is handled here.
        onConnectionStateChange({ state, error }) {
          if (state === "connecting" && (error || started)) queueMicrotask(() => recover(error));
        },
        onError: recover,
      },
    );
    disconnect = () => subscription.unsubscribe();
  }

  connect();
  document.addEventListener("visibilitychange", connect);
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
  };
}
