import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const instance = await startMemoryInstance();
const { join, lastPrompt, model, consolidate, eraseDeleted, tablesHolding, replicate, learn } = instance;
beforeEach(async () => void (await instance.settle()));

const question = "Where is the key?";

describe.for([
  [
    "deleted",
    ({ api }, _, told) => api.chat.deleteMessages({ id: randomUUID(), messageId: told.id, scope: "message" }),
  ],
  [
    "edited",
    ({ api }, _, told) =>
      api.chat.editMessage({ id: randomUUID(), messageId: told.id, text: "The key is lost." }),
  ],
  ["hidden", ({ api }, _, told) => api.chat.markMessage({ messageId: told.id, hidden: true })],
  ["in a deleted chat", ({ api }, { conversationId }) => api.chat.delete({ conversationId })],
])("text that is %s", ([, remove]) => {
  test("reaches no later prompt, nor does what was drawn from it or said it again", async () => {
    const user = await join();
    const chat = await user.open();
    const told = await chat.tell(
      "The key is under the anvil.",
      `The key, the anvil.${sidecar("A key lies under the anvil.")}`,
    );
    await (await user.open()).tell(question, "Your key lies under the anvil.");
    expect(lastPrompt()).toContain("anvil");

    await remove(user, chat, told);

    expect(await user.promptFor(question)).not.toContain("anvil");
  });

  test("is not read by a consolidation that was already due", async () => {
    const user = await join();
    const chat = await user.open();
    const told = await chat.tell("The key is under the anvil.");
    await (await user.open()).tell("I like plums.");

    await remove(user, chat, told);

    const calls = await consolidate(() => []);
    expect(calls.map(({ prompt }) => prompt).join()).toContain("plums");
    expect(calls.map(({ prompt }) => prompt).join()).not.toContain("anvil");
  });
});

test("text that is deleted while the model is reading it leaves no fact behind", async () => {
  const user = await join();
  const told = await (await user.open()).tell("The key is under the anvil.");
  model.standing = (call) => call.answer('{"notes":[]}');
  const called = model.nextCall();
  instance.clock.advance(11 * 60_000);
  const running = instance.wayfolk.runtime.memory.consolidateDue(new AbortController().signal);
  const call = await called;

  await user.api.chat.deleteMessages({ id: randomUUID(), messageId: told.id, scope: "message" });
  call.answer(JSON.stringify({ notes: [{ type: "belief", text: "Anvils hide things.", from: [2] }] }));
  await running;

  expect(await tablesHolding("Anvils hide")).toEqual([]);
});

test("only the chosen swipe is remembered, and swiping back loses nothing", async () => {
  const user = await join();
  const chat = await user.open();
  const { reply } = await chat.tell(
    "Hide it somewhere",
    `The key is under the anvil.${sidecar("Mira hid the key under the anvil.")}`,
  );

  await chat.swipe(reply.id, "The key is in the well.");
  expect(await user.promptFor(question)).toContain("in the well");
  expect(lastPrompt()).not.toContain("anvil");

  await user.api.chat.selectBranch({ messageId: reply.id });
  expect(await user.promptFor(question)).toContain("Mira hid the key under the anvil.");
  expect(lastPrompt()).not.toContain("in the well");
});

test("many swipes do not crowd out what stands", async () => {
  const user = await join();
  await (await user.open()).tell(
    "I once lost a small brass thing, which was the key to my old flat in town.",
  );
  const chat = await user.open();
  const { reply } = await chat.tell("Guess");
  for (let n = 0; n < 40; n++) await chat.swipe(reply.id, `The key ${n}.`);

  expect(await user.promptFor(question)).toContain("small brass thing");
});

test("an undone deletion brings its memories back, and a final one erases them everywhere", async () => {
  const user = await join();
  const chat = await user.open();
  const told = await chat.tell(
    "The key is under the bellows.",
    `Hm.${sidecar("The key lies under the bellows.")}`,
  );
  await user.promptFor(question);
  await replicate();
  const deletion = { id: randomUUID(), messageId: told.id, scope: "message" };

  await user.api.chat.deleteMessages(deletion);
  await user.api.chat.undoDeletion({ deletionId: deletion.id });
  expect(await user.promptFor(question)).toContain("lies under the bellows");

  await user.api.chat.deleteMessages({ ...deletion, id: randomUUID() });
  await eraseDeleted();
  await replicate();
  expect(await tablesHolding("bellows")).toEqual([]);
});

test("a deleted chat's memories are erased with it", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("The key is under the trough.", `Hm.${sidecar("The key lies under the trough.")}`);
  await replicate();

  await user.api.chat.delete({ conversationId: chat.conversationId });
  await eraseDeleted();
  await replicate();

  expect(await tablesHolding("trough")).toEqual([]);
});

describe("a forgotten fact", () => {
  async function forgetBirthday(hideMessages = false) {
    const user = await join();
    const chat = await user.open();
    const facts = sidecar("Ilo's birthday is on 12 March.", "Ilo has a cat, Miso.");
    const told = await chat.tell("My birthday is on 12 March, and my cat is Miso.", `Good.${facts}`);
    await (await user.open()).tell("By the way, 12 March is my birthday!");
    const { id } = await user.find("birthday");
    const preview = await user.api.memory.previewForgetting({ id });
    await user.api.memory.forget({ id, hideMessages });
    return { user, chat, told, preview };
  }

  test("takes with it every message that says it, and leaves the other facts from them", async () => {
    const { user, preview } = await forgetBirthday();

    expect(preview).toMatchObject({ memoryCount: 2, standingMessageCount: 2 });
    const prompt = await user.promptFor("When is my birthday, and who is my cat?");
    expect(prompt).not.toContain("March");
    expect(prompt).toContain("Ilo has a cat, Miso.");
  });

  test("does not come back from the same source, by a sidecar, a reply, an edit or learning", async () => {
    const { user, chat, told } = await forgetBirthday();

    await chat.tell("Anything else?", `Your birthday is in March.${sidecar("Ilo was born on 12 March.")}`);
    await chat.tell("And?", `Nothing.${sidecar("The birthday of Ilo is 12 March.")}`);
    await user.api.chat.editMessage({
      id: randomUUID(),
      messageId: told.id,
      text: "My birthday is on 12 March.",
    });
    await user.api.memory.learn({ facts: true });
    await learn();

    expect(await user.promptFor("When is my birthday? When was I born?")).not.toContain("March");
  });

  test("leaves facts that still go when their message is deleted", async () => {
    const { user, told } = await forgetBirthday();

    await user.api.chat.deleteMessages({ id: randomUUID(), messageId: told.id, scope: "message" });
    await eraseDeleted();

    expect([...(await user.facts()), ...(await user.facts("dormant"))].join()).not.toContain("Miso");
  });

  test("can be told anew", async () => {
    const { user, chat } = await forgetBirthday();

    await chat.tell(
      "You may know it after all: my birthday is 12 March.",
      `Thanks.${sidecar("Ilo's birthday is on 12 March.")}`,
    );

    expect(await user.promptFor("When is my birthday?")).toContain("Ilo's birthday is on 12 March.");
  });

  test("can leave its own chat's prompt too", async () => {
    const { chat } = await forgetBirthday(true);

    await chat.tell("When is my birthday?");

    expect(lastPrompt()).not.toContain("March");
  });
});

test("a reply that was being written when its memory was forgotten does not bring it back", async () => {
  const user = await join();
  await (await user.open()).tell("My safe opens with 7781.");
  const chat = await user.open();
  const called = model.nextCall();
  const replyId = await chat.send("What opens my safe?");
  const call = await called;

  await user.api.memory.forget({ id: (await user.find("7781", "all")).id });
  call.say("Your safe opens with 7781.").finish();
  await chat.ended(replyId);

  expect(await user.promptFor("What opens my safe?")).not.toContain("7781");
  const { pieces } = await user.api.chat.explain({ messageId: replyId });
  expect(JSON.stringify(pieces)).not.toContain("7781");
});

test("news outlives an older memory that its reply happened to mention", async () => {
  const user = await join();
  const old = await user.open();
  await old.tell("My garden has foxgloves.");
  const reply = `Keep him out of the garden foxgloves.${sidecar("Ilo adopted a puppy.")}`;
  await (await user.open()).tell("I adopted a puppy, who loves the garden.", reply);

  await user.api.chat.delete({ conversationId: old.conversationId });
  await eraseDeleted();

  const prompt = await user.promptFor("Is my puppy in the garden?");
  expect(prompt).toContain("Ilo adopted a puppy.");
  expect(prompt).not.toContain("foxgloves");
});
