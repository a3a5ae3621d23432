import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { ChatStore } from "../../components/chat/state/chat-store.ts";
import { followEvents } from "../../components/chat/state/follow-events.ts";
import { aDelta, aMessage } from "./chat-fixtures.ts";

/** Stands in for the browser's, under the real tRPC client. */
class ScriptedEventSource extends EventTarget {
  static opened: ScriptedEventSource[] = [];
  readonly cursor: string;
  closed = false;

  constructor(url: string) {
    super();
    this.cursor = JSON.parse(new URL(url, "http://localhost").searchParams.get("input") ?? "").lastEventId;
    ScriptedEventSource.opened.push(this);
  }

  close() {
    this.closed = true;
  }

  /** All in one piece, as frames that share a packet arrive. */
  async deliver(...frames: unknown[]) {
    for (const frame of frames)
      this.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(frame), lastEventId: "0" }));
    await vi.advanceTimersByTimeAsync(0);
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("EventSource", ScriptedEventSource);
  vi.stubGlobal("document", Object.assign(new EventTarget(), { hidden: false }));
  ScriptedEventSource.opened = [];
});
afterEach(() => void vi.useRealTimers());

async function nextStream() {
  await vi.advanceTimersByTimeAsync(5000);
  const [stream, ...others] = ScriptedEventSource.opened.splice(0);
  if (!stream || others.length > 0) throw new Error("Exactly one stream should have been opened.");
  return stream;
}

function follow() {
  const store = new ChatStore();
  const handlers = {
    onConnection: vi.fn(),
    onAccountChanged: vi.fn(),
    onReset: vi.fn(),
    onSignedOut: vi.fn(),
  };
  onTestFinished(followEvents(store, 5, handlers));
  return { store, handlers };
}

const changes = (after: number, text: string) => ({
  type: "changes",
  after,
  cursor: after + 1,
  conversations: [],
  messages: [aMessage("reply", { status: "streaming", text })],
  accountChanged: false,
  libraryChanged: false,
  memoryChanged: false,
  inboxChanged: false,
  lifeChanged: false,
});

test.each([
  ["a frame of an unknown type", { type: "surprise" }],
  ["a frame with a field missing", { ...aDelta(3, " ga"), offset: undefined }],
  ["a gap in the text", aDelta(6, "te")],
  ["a gap in the changes", changes(7, "The gate")],
])("%s ends the stream, and the next resumes from the last good cursor", async (_, broken) => {
  const { store } = follow();
  const stream = await nextStream();
  await stream.deliver(changes(5, "The"), broken, aDelta(3, " untrusted"));
  expect(stream.closed).toBe(true);
  expect(store.message("reply")?.text).toBe("The");

  const next = await nextStream();
  expect(next.cursor).toBe("6");
  await next.deliver(aDelta(3, " gate"));
  expect(store.message("reply")?.text).toBe("The gate");
  expect(next.closed).toBe(false);
});

test("a reset forgets the messages, and has them read again", async () => {
  const { store, handlers } = follow();
  await (await nextStream()).deliver(changes(5, "The"), { type: "reset", cursor: 90 });
  expect(store.message("reply")).toBeUndefined();
  expect(handlers.onReset).toHaveBeenCalledOnce();
});

test("a hidden tab lets go of its stream, and resumes where it was when shown", async () => {
  follow();
  const stream = await nextStream();
  await stream.deliver(changes(5, "The"));
  const setHidden = (hidden: boolean) =>
    Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));

  setHidden(true);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(stream.closed).toBe(true);
  expect(ScriptedEventSource.opened).toEqual([]);
  setHidden(false);
  expect((await nextStream()).cursor).toBe("6");
});
