import type { EventFrame } from "#contracts/frames.ts";
import { type Change, changesSince, eventCursor, Wakeup } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import type { LiveReply, ReadingPlace } from "../generation/live-reply.ts";
import { withProgress } from "./reply-store.ts";
import { readState } from "./views.ts";

/** Mode D: a user's changes after a cursor, and the text of their replies as it is written. */
export async function* followEvents(
  deps: RuntimeDeps,
  userId: string,
  after: number | undefined,
  signal: AbortSignal,
): AsyncGenerator<EventFrame> {
  const wakeup = new Wakeup();
  let logHasNews = true;
  const unlisten = deps.bell.listen(userId, () => {
    logHasNews = true;
    wakeup.wake();
  });
  const unwatch = deps.generations.watch(userId, wakeup.wake);
  signal.addEventListener("abort", wakeup.wake);
  let places = new WeakMap<LiveReply, ReadingPlace>();
  try {
    let cursor = after;
    while (!signal.aborted) {
      if (logHasNews) {
        logHasNews = false;
        const frame = await readLog(deps, userId, cursor);
        if (frame) {
          cursor = frame.cursor;
          // The reader forgets everything on a reset, replies in progress included.
          if (frame.type === "reset") places = new WeakMap();
          yield frame;
        }
      }
      yield* readReplies(deps, userId, places);
      await wakeup.wait();
    }
  } finally {
    unlisten();
    unwatch();
    signal.removeEventListener("abort", wakeup.wake);
  }
}

type LogFrame = Extract<EventFrame, { cursor: number }>;

async function readLog(
  deps: RuntimeDeps,
  userId: string,
  after: number | undefined,
): Promise<LogFrame | undefined> {
  const changes = after === undefined ? null : await changesSince(deps, userId, after);
  if (after === undefined || !changes) return { type: "reset", cursor: await eventCursor(deps, userId) };
  if (changes.length === 0) return undefined;
  const idsOf = (subject: Change["subject"]) =>
    changes.filter((change) => change.subject === subject).map((change) => change.subjectId);
  return {
    type: "changes",
    after,
    cursor: after + changes.length,
    ...(await readState(deps.db, userId, idsOf("conversation"), idsOf("message"))),
    accountChanged: idsOf("account").length > 0,
    libraryChanged: idsOf("library").length > 0,
    memoryChanged: idsOf("memory").length > 0,
    inboxChanged: idsOf("inbox").length > 0,
    lifeChanged: idsOf("life").length > 0,
  };
}

function readReplies({ generations }: RuntimeDeps, userId: string, places: WeakMap<LiveReply, ReadingPlace>) {
  return generations.of(userId).flatMap(({ message, reply }): EventFrame[] => {
    // An ended reply reaches the reader through the log, whole.
    if (!message || reply.outcome) return [];
    const place = places.get(reply);
    places.set(reply, reply.place);
    const current = withProgress(message, reply);
    if (place?.restarts !== reply.restarts) return [{ type: "reply", message: current }];
    return reply
      .deltasSince(place)
      .map((delta) => ({ ...delta, messageId: message.id, revision: current.revision }));
  });
}
