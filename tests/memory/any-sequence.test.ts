import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const { join, lastPrompt, eraseDeleted } = await startMemoryInstance();
const moderator = (await join("Mod", { role: "moderator" })).api.governance;

const kinds = ["say", "say", "say", "swipe", "back", "back", "edit", "delete", "undo", "erase"] as const;
const step = fc.record({
  kind: fc.constantFrom(...kinds, "forget", "invalidate", "story", "drop"),
  chat: fc.nat(4),
  at: fc.nat(60),
});

// Every text has one word of its own, and one that makes any of them recall all the others.
let count = 0;
const newWord = () => `zq${String(++count).replace(/\d/g, (digit) => "bcdfghjkmp"[digit])}x`;
const wordsIn = (text: string) => text.match(/zq[a-z]+x/g) ?? [];

async function newChats() {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  const personaId = randomUUID();
  await ana.api.personas.create({ id: personaId, name: "Captain", description: "", isDefault: false });
  const chats = [];
  for (const [user, changes] of [
    [ana, {}],
    [ana, {}],
    [ana, { personaId }],
    [ana, { kind: "story" }],
    [ben, {}],
  ]) {
    const relationship = `${user.account.id} ${changes.personaId}`;
    chats.push({
      ...(await user.open(changes)),
      user,
      relationship,
      story: Boolean(changes.kind),
      dropped: false,
      left: [],
    });
  }
  return chats;
}

test("no record is served outside its audience or after its withdrawal, and none is lost", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 18, maxLength: 18 }), async (steps) => {
      const chats = await newChats();
      /** Each fact's word, with those of the messages that it came from. */
      const facts = new Map<string, string[]>();
      const gone = new Set<string>();
      let deletions = [];

      const shownIn = async (chat) =>
        chat.dropped
          ? []
          : (await chat.messages()).filter(({ deleted, text }) => !deleted && wordsIn(text).length);

      /** What a chat must be able to recall, worked out from the threads alone. */
      async function expectedIn(chat) {
        const sharing = chats.filter(
          (other) =>
            other === chat || (other.relationship === chat.relationship && !other.story && !chat.story),
        );
        const said = (await Promise.all(sharing.map(shownIn))).flat().flatMap(({ text }) => wordsIn(text));
        const drawn = [...facts].flatMap(([word, sources]) =>
          sources.every((source) => said.includes(source)) ? word : [],
        );
        return [...said, ...drawn].filter((word) => !gone.has(word)).sort();
      }
      const servedIn = ({ user, conversationId }) =>
        user.list({ conversationId, words: "lantern", limit: 100 });

      async function answer(chat, asked, send) {
        const [reply, fact] = [newWord(), newWord()];
        const before = [
          ...(await expectedIn(chat)),
          ...(await shownIn(chat)).flatMap(({ text }) => wordsIn(text)),
        ];
        await send(`lantern ${reply}${sidecar(`lantern ${fact}`)}`);
        expect([...before, asked]).toEqual(expect.arrayContaining(wordsIn(lastPrompt())));
        if (!gone.has(asked)) facts.set(fact, [asked, reply]);
      }

      for (const { kind, at, ...drawn } of [
        ...[0, 1, 2, 3, 4].map((chat) => ({ kind: "say", chat, at: 0 })),
        ...steps,
      ]) {
        const chat = chats[drawn.chat];
        const { api } = chat.user;
        const { conversationId } = chat;
        const shown = await shownIn(chat);
        const message = shown[at % shown.length];
        if (kind === "drop" || chat.dropped) {
          await api.chat[chat.dropped ? "restore" : "delete"]({ conversationId });
          chat.dropped = !chat.dropped;
        } else if (kind === "say") {
          const word = newWord();
          await answer(chat, word, (reply) => chat.tell(`lantern ${word}`, reply));
        } else if (kind === "swipe") {
          const replies = shown.filter(
            (each, index) =>
              each.speaker === "agent" &&
              each.parentId === shown[index - 1]?.id &&
              shown[index - 1].speaker === "user",
          );
          const reply = replies[at % replies.length];
          if (!reply) continue;
          chat.left.push(reply.id);
          await answer(chat, wordsIn(shown[shown.indexOf(reply) - 1].text)[0], (text) =>
            chat.swipe(reply.id, text),
          );
        } else if (kind === "back" && chat.left.length) {
          await api.chat.selectBranch({ messageId: chat.left[at % chat.left.length] }).catch(() => {});
        } else if (kind === "edit" && message) {
          const word = newWord();
          chat.left.push(message.id);
          await api.chat.editMessage({ id: randomUUID(), messageId: message.id, text: `lantern ${word}` });
          if (gone.has(wordsIn(message.text)[0])) gone.add(word);
        } else if (kind === "delete" && message) {
          const id = randomUUID();
          await api.chat.deleteMessages({ id, messageId: message.id, scope: at % 3 ? "message" : "onward" });
          deletions.push({ chat, id });
        } else if (kind === "undo" && deletions.at(-1)?.chat.dropped === false) {
          const { chat: owner, id } = deletions.pop();
          await owner.user.api.chat.undoDeletion({ deletionId: id });
        } else if (kind === "erase" && !chats.some(({ dropped }) => dropped)) {
          await eraseDeleted();
          deletions = [];
        } else if (kind === "story") {
          chat.story = !chat.story;
          await chat.update({ kind: chat.story ? "story" : "companion" });
        } else if (kind === "forget" || kind === "invalidate") {
          const served = await servedIn(chat);
          const record = served.toSorted((a, b) => a.text.localeCompare(b.text))[at % served.length];
          if (!record) continue;
          const decision = { ids: [record.id], reason: "A test" };
          if (kind === "forget") await api.memory.forget({ id: record.id });
          else await moderator.breakGlass(decision).then(() => moderator.invalidate(decision));
          const [word] = wordsIn(record.text);
          const dependants = [...facts].flatMap(([fact, sources]) => (sources.includes(word) ? fact : []));
          for (const fallen of [word, ...(facts.get(word) ?? []), ...dependants]) gone.add(fallen);
        }

        for (const each of chats.filter(({ dropped }) => !dropped)) {
          const served = (await servedIn(each)).flatMap(({ text }) => wordsIn(text)).sort();
          expect(served, `after ${kind}`).toEqual(await expectedIn(each));
        }
      }
    }),
    { seed: 12, numRuns: 5, endOnFailure: true },
  );
}, 240_000);
