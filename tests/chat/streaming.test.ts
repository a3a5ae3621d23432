import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { replyFrameSchema } from "#contracts/frames.ts";
import { refusal, startChatInstance } from "../support/chat-instance.ts";
import { openChat } from "../support/instance.ts";

const { api, model, beginReply, awaitSaved, auditOf } = await startChatInstance();

/** Reads mode A frames as a strict client would. */
function read(frames: unknown[]) {
  let reply = { text: "", reasoning: "" };
  for (const frame of frames.slice(0, -1).map((frame) => replyFrameSchema.parse(frame))) {
    if (frame.type === "restart") reply = { text: "", reasoning: "" };
    else {
      expect(frame).toMatchObject({ type: "delta", offset: reply[frame.channel].length });
      reply[frame.channel] += frame.text;
    }
  }
  return { ...reply, ...replyFrameSchema.parse(frames.at(-1)) };
}
const follow = async (messageId: string) => read(await Array.fromAsync(await api.chat.follow({ messageId })));

test("a follower who leaves does not stop the reply, and returns to all of it once", async () => {
  const { call, messageId } = await beginReply("The gate");
  call.say(" stands");
  const returned = (await api.chat.follow({ messageId }))[Symbol.asyncIterator]();
  const { value: first } = await returned.next();
  call.say(" open.").finish();

  const whole = {
    text: "The gate stands open.",
    type: "done",
    status: "complete",
    usage: { outputTokens: 7 },
  };
  expect(read([first, ...(await Array.fromAsync(returned))])).toMatchObject(whole);
  expect(await follow(messageId)).toMatchObject(whole);
});

test("a follower is told when the text so far turns out to be reasoning", async () => {
  const { call, messageId } = await beginReply("plan");
  const frames = (await api.chat.follow({ messageId }))[Symbol.asyncIterator]();
  const { value: first } = await frames.next();
  call.say("</think>Hi").finish();
  expect(read([first, ...(await Array.fromAsync(frames))])).toMatchObject({ text: "Hi", reasoning: "plan" });
});

test.each([
  [
    "an error inside a 200",
    (call) => call.frame({ error: { message: "busy" } }),
    { code: "MODEL_FAILED", detail: "busy" },
  ],
  ["a cut stream", (call) => call.cut(), { code: "MODEL_STREAM_CUT" }],
])("%s keeps the partial text, and is failed", async (_, breakOff, failure) => {
  const { chat, call, messageId, workflowId } = await beginReply("The gate");
  breakOff(call);
  const failed = { text: "The gate", status: "failed", finishReason: null, failure };
  expect(await follow(messageId)).toMatchObject(failed);
  expect((await chat.messages()).slice(1)).toMatchObject([{ text: "Tell me" }, failed]);
  expect((await auditOf(workflowId)).at(-1).type).toBe("turn.failed");
});

test("a reply that is all reasoning is a failure, not a blank success", async () => {
  model.script((call) => call.say("<think>and so on").finish("length"));
  expect(await (await openChat(api)).say("Hello")).toMatchObject({ failure: { code: "MODEL_EMPTY_REPLY" } });
});

test("Stop closes the model's request and keeps the text, and the next message works", async () => {
  const { chat, call, messageId, workflowId } = await beginReply("The gate");
  const stopped = { messages: [{ text: "The gate", status: "stopped", failure: null }] };
  expect(await api.chat.stop({ messageId })).toMatchObject(stopped);
  await call.closed;
  expect(await api.chat.stop({ messageId })).toMatchObject(stopped);
  expect((await auditOf(workflowId)).at(-1).type).toBe("turn.canceled");
  expect(await chat.say("Go on")).toMatchObject({ status: "complete" });
});

test("progress is saved every second", async () => {
  const { call, messageId } = await beginReply("The gate");
  await awaitSaved(messageId, "The gate");
  const frames = (await api.chat.follow({ messageId }))[Symbol.asyncIterator]();
  await frames.next();
  call.say(" stands");
  await frames.next();
  await awaitSaved(messageId, "The gate stands");
  await api.chat.stop({ messageId });
});

test("while a reply is being written, its conversation takes no other turn", async () => {
  const { chat, messageId } = await beginReply("The gate");
  for (const request of [
    () => chat.send("Hello?"),
    () => api.chat.retry({ id: randomUUID(), messageId }),
    () => api.chat.continue({ id: randomUUID(), messageId }),
    () => api.chat.selectBranch({ messageId }),
  ]) {
    await expect(request()).rejects.toMatchObject(refusal("REPLY_IN_PROGRESS"));
  }
  expect(await (await openChat(api)).say("Elsewhere")).toMatchObject({ status: "complete" });
  await api.chat.stop({ messageId });
});
