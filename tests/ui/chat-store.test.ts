import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { ChatState } from "#contracts/conversation.ts";
import { ChatStore } from "../../components/chat/state/chat-store.ts";
import { aConversation, aDelta, aMessage } from "./chat-fixtures.ts";

const greeting = aMessage("greeting", { text: "Hello." });
const question = aMessage("question", { parentId: "greeting", speaker: "user", text: "Well?" });
const first = (fields = {}) => aMessage("first", { parentId: "question", status: "streaming", ...fields });
const second = (fields = {}) =>
  aMessage("second", {
    parentId: "question",
    siblingIds: ["first", "second"],
    status: "streaming",
    ...fields,
  });

/** A send, a reply that is stopped and continued, and a retry, as the server would report each moment. */
const history: Partial<ChatState>[] = [
  { conversations: [aConversation("greeting", 1)], messages: [greeting] },
  { conversations: [aConversation("first", 2)], messages: [question, first()] },
  { messages: [first({ text: "The ga" })] },
  { messages: [first({ text: "The gate", status: "stopped", revision: 2 })] },
  { messages: [first({ text: "The gate", revision: 3 })] },
  { messages: [first({ text: "The gate is open.", status: "complete", revision: 4 })] },
  { conversations: [aConversation("second", 3)], messages: [second()] },
  {
    messages: [
      first({ text: "The gate is open.", status: "complete", revision: 4, siblingIds: ["first", "second"] }),
    ],
  },
  { messages: [second({ text: "A door" })] },
  { messages: [second({ text: "A door.", status: "complete", revision: 2 })] },
];

function storeWith(states: Partial<ChatState>[]) {
  const store = new ChatStore();
  for (const state of states) {
    store.merge(state);
    // As a page does, which fills the store's caches between merges.
    store.branch("chat");
    store.list();
  }
  return store;
}

const viewOf = (store: ChatStore) => ({
  list: store.list(),
  branch: store.branch("chat"),
  messages: ["greeting", "question", "first", "second"].map((id) => store.message(id)),
});

test("states merge to the same result in any order, however often each arrives", () => {
  expect(viewOf(storeWith(history))).toMatchObject({
    branch: { ids: ["greeting", "question", "second"], missingId: null },
    messages: [
      greeting,
      question,
      { text: "The gate is open.", siblingIds: ["first", "second"] },
      { text: "A door." },
    ],
  });
  const arrivals = fc
    .subarray(history, { minLength: 1 })
    .chain((some) =>
      fc.tuple(fc.constant(some), fc.shuffledSubarray([...some, ...some], { minLength: 2 * some.length })),
    );
  fc.assert(
    fc.property(arrivals, ([inOrder, shuffled]) => {
      expect(viewOf(storeWith(shuffled))).toEqual(viewOf(storeWith(inOrder)));
    }),
    { seed: 1 },
  );
});

test("overlapping deltas and snapshots never repeat or skip a character", () => {
  const whole = "雪だ🦊 and the gate is open.";
  const place = fc.nat(whole.length);
  const steps = fc.array(fc.record({ snapshot: fc.boolean(), from: place, length: place }), {
    maxLength: 20,
  });
  fc.assert(
    fc.property(steps, (arrivals) => {
      const store = storeWith([{ messages: [aMessage("reply", { status: "streaming" })] }]);
      let known = 0;
      for (const { snapshot, from, length } of arrivals) {
        const end = from + length;
        if (snapshot)
          store.merge({ messages: [aMessage("reply", { status: "streaming", text: whole.slice(0, end) })] });
        else expect(store.addDelta(aDelta(from, whole.slice(from, end)))).toBe(from <= known);
        if (snapshot || from <= known) known = Math.max(known, end);
        expect(store.message("reply")?.text).toBe(whole.slice(0, known));
      }
    }),
    { seed: 1 },
  );
});

test("a delta for a message or a revision that has not arrived is a gap", () => {
  expect(new ChatStore().addDelta(aDelta(0, "Hi"))).toBe(false);
  const store = storeWith([{ messages: [aMessage("reply", { status: "streaming" })] }]);
  expect(store.addDelta(aDelta(0, "Hi", 2))).toBe(false);
  expect(store.message("reply")?.text).toBe("");
});

test("a late delta leaves a reply that has moved on alone", () => {
  for (const movedOn of [{ status: "stopped" }, { status: "streaming", revision: 2 }] as const) {
    const store = storeWith([{ messages: [aMessage("reply", { text: "Hi", ...movedOn })] }]);
    expect(store.addDelta(aDelta(2, " there"))).toBe(true);
    expect(store.message("reply")?.text).toBe("Hi");
  }
});

test("a branch with a hole shows its end, and names the message to read next", () => {
  const store = storeWith([{ conversations: [aConversation("first", 1)], messages: [greeting, first()] }]);
  expect(store.branch("chat")).toEqual({ ids: ["first"], missingId: "question" });
});
