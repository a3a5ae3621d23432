import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { ChatStore } from "../../components/chat/state/chat-store.ts";
import { openChat, startInstance } from "../support/instance.ts";

const instance = await startInstance();
const { api } = await instance.signUp("Ilo");
const { db } = instance.wayfolk.platform;
afterAll(instance.close);

const kinds = ["send", "send", "retry", "edit", "edit", "resend", "branch", "swipe", "jump", "undo"] as const;
const scopes = ["message", "message", "version", "version", "onward"] as const;
const step = fc.record({
  kind: fc.constantFrom(...kinds, ...scopes),
  at: fc.nat(60),
  regret: fc.nat(3).map((draw) => draw === 0),
});

/** What the tables must say, worked out the slow way from the whole tree. */
async function readTree(conversationId: string) {
  const { leafId, messages, thread } = await db.conversationAnchor.findUniqueOrThrow({
    where: { id: conversationId },
    include: { messages: { orderBy: { serial: "asc" } }, thread: { orderBy: { depth: "asc" } } },
  });
  const byId = new Map(messages.map((message) => [message.id, message]));
  const pathTo = (id) => (id ? [...pathTo(byId.get(id).parentId), id] : []);
  const living = messages.filter(({ deletedAt }) => !deletedAt).map(({ id }) => id);
  const needed = new Set(living.flatMap(pathTo));
  const path = pathTo(leafId);

  expect(thread.map(({ depth, messageId }) => [depth, messageId])).toEqual([...path.entries()]);
  expect(messages.filter(({ id, depth }) => depth !== pathTo(id).length - 1)).toEqual([]);
  expect(messages.filter(({ id, vanished }) => vanished === needed.has(id))).toEqual([]);
  expect(path.filter((id) => byId.get(id).passedOver)).toEqual([]);
  if (leafId) expect(living).toContain(leafId);
  return { byId, living, shown: path.filter((id) => living.includes(id)) };
}

test("any sequence of changes keeps the thread whole, loses no words, and reaches a second tab", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 25 }), async (steps) => {
    const start = await api.events.cursor();
    const chat = await openChat(api);
    const { conversationId } = chat;
    const words = new Map<string, string>();
    const deletions: { deletionId: string; took: string[] }[] = [];
    const secondTab = new ChatStore();
    secondTab.merge(await api.chat.thread({ conversationId }));
    let cursor = start;
    let tree = await readTree(conversationId);

    for (const { kind, at, regret } of steps) {
      const before = tree;
      const place = at % before.shown.length;
      const messageId = before.shown[place];
      const [above, below] = [before.shown.slice(0, place), before.shown.slice(place + 1)];
      const id = randomUUID();
      const text = `Words ${id}`;
      const shows = async (ids?: string[]) => {
        tree = await readTree(conversationId);
        if (ids) expect(tree.shown).toEqual(ids);
      };
      const replied = async (turn) => (await chat.ended((await turn).replyId)).id;

      if (kind === "send" || !messageId) {
        await shows([...before.shown, id, (await chat.ended(await chat.send(text, id))).id]);
      } else if (kind === "retry" || kind === "resend") {
        if (before.byId.get(messageId).speaker === "agent") {
          await shows([...above, await replied(api.chat.retry({ id, messageId }))]);
        } else await shows([...above, id, await replied(api.chat.resendMessage({ id, messageId, text }))]);
      } else if (kind === "edit") {
        await api.chat.editMessage({ id, messageId, text });
        await shows([...above, id, ...below]);
        if (regret) {
          await api.chat.selectBranch({ messageId });
          await shows(before.shown);
        }
      } else if (kind === "branch") {
        await api.chat.branchFrom({ messageId });
        await shows([...above, messageId]);
      } else if (kind === "swipe") {
        const { siblingIds } = secondTab.message(messageId);
        await api.chat.selectBranch({ messageId: siblingIds[at % siblingIds.length] });
        await api.chat.selectBranch({ messageId });
        await shows();
        expect(tree.shown.slice(0, before.shown.length)).toEqual(before.shown);
      } else if (kind === "jump") {
        const target = before.living[at % before.living.length];
        await api.chat.selectBranch({ messageId: target });
        await shows();
        expect(tree.shown).toContain(target);
      } else if (kind === "undo") {
        const [deletion] = deletions.splice(at % deletions.length, 1);
        if (deletion) await api.chat.undoDeletion(deletion);
        await shows();
        expect(new Set(tree.living)).toEqual(new Set([...before.living, ...(deletion?.took ?? [])]));
      } else {
        const { count } = await api.chat.deleteMessages({ id, messageId, scope: kind });
        await shows({ message: [...above, ...below], onward: above }[kind]);
        const took = before.living.filter((id) => !tree.living.includes(id));
        expect(tree.shown.slice(0, place)).toEqual(above);
        expect(took).toContain(messageId);
        expect(took).toHaveLength(count);
        if (regret) {
          await api.chat.undoDeletion({ deletionId: id });
          await shows(before.shown);
          expect(tree.living).toEqual(before.living);
        } else deletions.push({ deletionId: id, took });
      }

      for (const [id, text] of words) expect(tree.byId.get(id).text).toBe(text);
      for (const [id, { text }] of tree.byId) words.set(id, text);
      const gone = [...words.keys()].filter((id) => !tree.living.includes(id));
      expect(new Set(gone)).toEqual(new Set(deletions.flatMap(({ took }) => took)));

      if (cursor === (await api.events.cursor())) continue;
      for await (const [, frame] of await api.events.follow({ lastEventId: String(cursor) })) {
        secondTab.merge(frame);
        cursor = frame.cursor;
        break;
      }
      const missingId = () => secondTab.branch(conversationId).missingId;
      while (missingId()) secondTab.merge(await api.chat.thread({ conversationId, lastId: missingId() }));
      const rows = (store) =>
        store
          .branch(conversationId)
          .ids.map((id) => ({ ...store.message(id), siblingsAsOf: 0, revision: 0 }));
      const reloaded = new ChatStore();
      reloaded.merge(await api.chat.thread({ conversationId }));
      expect(rows(secondTab)).toEqual(rows(reloaded));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});
