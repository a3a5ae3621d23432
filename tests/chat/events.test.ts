import { expect, onTestFinished, test } from "vitest";
import { eventFrameSchema } from "#contracts/frames.ts";
import { pruneEvents } from "#platform";
import { startChatInstance } from "../support/chat-instance.ts";
import { openChat } from "../support/instance.ts";

const { api, cookie, url, clock, wayfolk, sql, account, signUp, beginReply } = await startChatInstance();

/** Mode D over HTTP, as a browser's EventSource reads it. */
async function follow(lastEventId?: number, headers: Record<string, string> = { cookie }) {
  const leave = new AbortController();
  onTestFinished(() => leave.abort());
  const response = await fetch(`${url}/api/trpc/events.follow?input={}`, {
    headers: { ...headers, ...(lastEventId !== undefined && { "last-event-id": String(lastEventId) }) },
    signal: leave.signal,
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  async function next() {
    while (!unread.includes("\n\n")) {
      const { value, done } = await reader.read();
      if (done) throw new Error("the stream ended");
      unread += value;
    }
    const [event, ...rest] = unread.split("\n\n");
    unread = rest.join("\n\n");
    const field = (name: string) => new RegExp(`^${name}: (.*)$`, "m").exec(event)?.[1];
    if (field("event") === "serialized-error") return JSON.parse(field("data")).data.failure;
    if (!field("id")) return next();
    return { ...eventFrameSchema.parse(JSON.parse(field("data"))), eventId: Number(field("id")) };
  }
  async function until(isLast) {
    const frames = [await next()];
    while (!isLast(frames.at(-1))) frames.push(await next());
    return frames;
  }
  return { next, until, leave: () => leave.abort() };
}

const completes = (id: string) => (frame) =>
  frame.messages?.some((message) => message.id === id && message.status === "complete");

test("changes follow one another from cursor to cursor, and each cursor is the event's id", async () => {
  const start = await api.events.cursor();
  const stream = await follow(start);
  const reply = await (await openChat(api)).say("Hello");
  const end = await api.events.cursor();
  const changes = (await stream.until(({ cursor }) => cursor === end)).filter(
    ({ type }) => type === "changes",
  );

  const cursors = changes.map(({ cursor }) => cursor);
  expect(changes.map(({ after }) => after)).toEqual([start, ...cursors.slice(0, -1)]);
  expect(changes.map(({ eventId }) => eventId)).toEqual(cursors);
  expect(changes.flatMap(({ messages }) => messages)).toContainEqual(reply);
});

test("a stream that resumes mid-reply gets the text so far, then deltas from there", async () => {
  const first = await follow(await api.events.cursor());
  const { call, messageId } = await beginReply("The gate");
  const { eventId } = (await first.until(({ type }) => type === "reply")).at(-1);
  first.leave();

  const second = await follow(eventId);
  const { message } = (await second.until(({ type }) => type === "reply")).at(-1);
  expect(message).toMatchObject({ id: messageId, text: "The gate" });
  call.say(" opens.");
  expect(await second.next()).toMatchObject({ type: "delta", messageId, offset: 8, text: " opens." });
  call.finish();
  expect((await second.until(completes(messageId))).at(-1).messages).toMatchObject([
    { text: "The gate opens." },
  ]);
});

test("a reset in the middle of a reply is followed by that reply", async () => {
  const { messageId } = await beginReply("The gate");
  const stream = await follow(await api.events.cursor());
  await stream.until(({ type }) => type === "reply");
  await sql('UPDATE event_heads SET seq = seq + 1000 WHERE "userId" = $1', [account.id]);
  await openChat(api);
  await stream.until(({ type }) => type === "reset");
  expect(await stream.next()).toMatchObject({ type: "reply", message: { id: messageId, text: "The gate" } });
  await api.chat.stop({ messageId });
});

test("nobody receives another person's events", async () => {
  const other = await signUp("Wren");
  const stream = await follow(await other.api.events.cursor(), { cookie: other.cookie });
  const { chat, call, messageId } = await beginReply("Pipit");
  call.finish();
  await chat.ended(messageId);
  const { conversationId } = await openChat(other.api);
  expect(await stream.next()).toMatchObject({ conversations: [{ id: conversationId }] });
});

test("revoking a token ends its stream", async () => {
  const { id, token } = await api.account.issueToken({ name: "Script" });
  const stream = await follow(undefined, { authorization: `Bearer ${token}` });
  await stream.next();
  await api.account.revokeToken({ id });
  expect(await stream.next()).toEqual({ code: "NOT_SIGNED_IN" });
});

test("no cursor, a cursor from the future and one that was pruned each get a reset", async () => {
  await openChat(api);
  const cursor = await api.events.cursor();
  clock.advance(3 * 24 * 60 * 60 * 1000);
  await pruneEvents(wayfolk.platform);
  for (const from of [undefined, cursor + 1, cursor - 1]) {
    expect(await (await follow(from)).next()).toMatchObject({ type: "reset", cursor });
  }
});
