// What is said again, by a reply or a sidecar, must fall with its source. What only sounds alike must not.
import { randomUUID } from "node:crypto";
import { beforeEach, expect, test } from "vitest";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const instance = await startMemoryInstance();
const { join, miraId, model, sql, consolidate, eraseDeleted, learn } = instance;
beforeEach(async () => void (await instance.settle()));

const inScene = (line: string) =>
  `*I shake the rain from my cloak and hang it by the door, glancing at the forge.* ${line} *Then I warm my hands, and wonder aloud whether the carter will come before the bridge floods.*`;
const drop = ({ api }, { conversationId }) => api.chat.delete({ conversationId });
const forget = async (user, words: string) => user.api.memory.forget({ id: (await user.find(words)).id });
const add = (user, text: string) => user.api.memory.add({ id: randomUUID(), agentId: miraId, text });

test("one sentence of a long message, said again in another chat, goes with that message", async () => {
  const user = await join();
  const first = await user.open();
  await first.tell(inScene("The key is under the anvil."));
  const fact = sidecar("Ilo hid the key under the anvil.");
  await (await user.open()).tell(
    "What did I hide, and where is the key?",
    `You said the key is under the anvil.${fact}`,
  );

  await drop(user, first);

  expect(await user.promptFor("Where is the key?")).not.toContain("anvil");
});

test("a fact that is noted long after it was said goes with the message that said it", async () => {
  const user = await join();
  const chat = await user.open();
  const told = await chat.tell("The key is under the anvil.");
  await chat.tell("Nice weather.");
  await chat.tell("Is it not?", `Quite.${sidecar("The key is under the anvil.")}`);

  await user.api.chat.deleteMessages({ id: randomUUID(), messageId: told.id, scope: "message" });

  expect(await user.promptFor("Where is the key?")).not.toContain("anvil");
});

test("what was said off the record is not remembered second-hand", async () => {
  const user = await join();
  const chat = await user.open({ kind: "offTheRecord" });
  await chat.tell("My locker code is 9977.");
  await chat.update({ kind: "companion" });

  await chat.tell("Nice weather.", `It is.${sidecar("Ilo's locker code is 9977.")}`);
  await chat.tell("Anything else?", "Only that your locker code is 9977.");

  expect(await user.promptFor("What is my locker code?")).not.toContain("9977");
});

test.for([
  [
    inScene("My birthday is on 12 March."),
    "Ilo's birthday is on 12 March.",
    "The twelfth of March! I will bake you a birthday cake.",
    /March/,
  ],
  ["我的生日是3月12日。", "Ilo的生日是3月12日。", "三月十二日你生日那天，我送你花。", /12日|十二日/],
  ["I am pregnant.", "Ilo is pregnant.", "No cider while you are pregnant.", /pregnant/],
])("forgetting %#: the replies that put it another way go too", async ([said, fact, echo, words]) => {
  const user = await join();
  const chat = await user.open();
  await chat.tell(said, `Oh.${sidecar(fact)}`);
  await chat.tell("Well?", echo);

  await forget(user, fact);

  expect(await user.promptFor("My birthday cake, or cider? 我的生日？")).not.toMatch(words);
});

test("forgetting spares what merely holds the same words, and what is told afterwards", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell(
    "I work night shifts at the hospital.",
    `Oh.${sidecar("Ilo works night shifts at the hospital.")}`,
  );
  await chat.tell("I have a black cat.", `Oh.${sidecar("Ilo has a black cat.")}`);
  await add(user, "Ilo's sister drinks black coffee and is allergic to cats.");
  await (await user.open()).tell(
    "The sky went black over the bay. We rowed home. The ship's cat was asleep.",
  );

  await forget(user, "a black cat");
  await forget(user, "night shifts");
  await chat.tell(
    "I am allergic to peanuts.",
    `I was up all night with the lamp, it would not work.${sidecar("Ilo is allergic to peanuts.")}`,
  );

  expect((await user.facts("all")).join()).toMatch(
    /(?=.*black coffee)(?=.*sky went black)(?=.*the lamp)(?=.*Ilo is allergic)/,
  );
});

test("one user's forgetting leaves what another has shared with the world", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  await add(ben, "The night market has honey.");
  await ben.api.memory.share({ id: (await ben.find("honey")).id });
  await add(ana, "There is a night market.");
  const { id } = await ana.api.memory.share({ id: (await ana.find("market")).id });

  await ana.api.memory.forget({ id });

  expect(await ana.facts("world")).toEqual(["The night market has honey."]);
});

test("a fact outlives a chat whose greeting its reply happened to share", async () => {
  const user = await join();
  const first = await user.open();
  await first.tell("Good morning!");
  await consolidate(() => []);
  await (await user.open()).tell(
    "A fine morning. Any news?",
    "Good morning! I have renamed my ship the Heron.",
  );
  await consolidate((n) => [{ text: "Mira renamed her ship the Heron.", from: [n("Heron")] }]);

  await drop(user, first);
  await eraseDeleted();

  expect(await user.facts()).toEqual(["Mira renamed her ship the Heron."]);
});

test("what the user has said holds whichever reply is chosen", async () => {
  const user = await join();
  const { reply } = await (await user.open()).tell(
    "I am allergic to peanuts.",
    `Ntoed.${sidecar("Ilo is allergic to peanuts.")}`,
  );

  await user.api.chat.editMessage({ id: randomUUID(), messageId: reply.id, text: "Noted." });

  expect(await user.facts()).toEqual(["Ilo is allergic to peanuts."]);
});

test("an edit stays with the persona that spoke", async () => {
  const user = await join();
  const personaId = randomUUID();
  await user.api.personas.create({ id: personaId, name: "Captain", description: "", isDefault: false });
  const chat = await user.open({ personaId });
  const told = await chat.tell("I buried teh gold at Gull Rock.");
  await chat.update({ personaId: null });

  await user.api.chat.editMessage({
    id: randomUUID(),
    messageId: told.id,
    text: "I buried the gold at Gull Rock.",
  });

  expect(await user.promptFor("Where is the gold?")).not.toContain("Gull Rock");
  expect(await user.promptFor("Where is the gold?", { personaId })).toContain("the gold at Gull Rock");
});

test("neither erasing all nor learning older chats brings back what was forgotten", async () => {
  const user = await join("Ilo", { memory: false });
  await (await user.open()).tell("My birthday is on 12 March.");
  await user.api.memory.setConsent({ consents: true });
  const chat = await user.open();
  await chat.tell("Again: my birthday is on 12 March.", `Oh.${sidecar("Ilo's birthday is on 12 March.")}`);
  await forget(user, "birthday");

  await user.api.memory.erase({ agentId: miraId });
  await chat.tell("Anything else?", "Your birthday is on 12 March.");
  await (await user.freshApi()).memory.learn({ facts: false });
  await learn();

  expect(await user.promptFor("When is my birthday?")).not.toContain("March");
});

test("a model does not write again what its user has corrected", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("My birthday is on 12 March.", `Oh.${sidecar("Ilo's birthday is on 12 March.")}`);
  const { id, version } = await user.find("birthday");
  await user.api.memory.correct({ id, version, text: "Ilo's birthday is on 21 May." });

  await chat.tell("Anything else?", `No.${sidecar("Ilo has a birthday on 12 March.")}`);

  expect(await user.facts()).toEqual(["Ilo's birthday is on 21 May."]);
});

test("a continuation that answers the question is remembered", async () => {
  const user = await join();
  const chat = await user.open();
  const { reply } = await chat.tell("Where did you hide the brass key?", "Let me think.");
  model.script((call) => call.say("Let me think. I hid the brass key under the anvil.").finish());

  await user.api.chat.continue({ id: randomUUID(), messageId: reply.id });
  await chat.ended(reply.id);

  expect(await user.promptFor("What is under the anvil?")).toContain("brass key under the anvil");
});

test("a fault in memory costs no reply, and what it missed can be learnt", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("Hello");
  await sql("ALTER TABLE memory_sources RENAME TO broken");

  const { reply } = await chat.tell("I keep ferrets.", "How lively.");

  await sql("ALTER TABLE broken RENAME TO memory_sources");
  expect(reply).toMatchObject({ status: "complete", text: "How lively." });
  expect(await user.api.memory.learnable()).toMatchObject({ messages: 2 });
});

test("what derives from another member's shared fact is recalled, and falls with it", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  await add(ben, "Harbourmaster Quill takes bribes from smugglers.");
  await ben.api.memory.share({ id: (await ben.find("Quill")).id });
  const promise = sidecar(
    "Mira promised to walk Ana to the constable on Friday with her ledger, because Quill takes bribes.",
  );
  await (await ana.open()).tell(
    "Tell me of the harbourmaster.",
    `Quill takes bribes from smugglers.${promise}`,
  );
  expect((await ana.list()).map(({ standing }) => standing)).toEqual(["current", "current", "current"]);

  await forget(ben, "Quill");

  expect(await ana.promptFor("What do you know of Quill?")).not.toContain("bribes");
});
