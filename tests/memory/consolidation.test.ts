import { randomUUID } from "node:crypto";
import { beforeEach, expect, test } from "vitest";
import { instanceActor } from "#realm";
import { doorFor, header, jsonl, said } from "../transfer/chat-files.ts";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const instance = await startMemoryInstance();
const { join, consolidate, learn, model, clock, miraId, wayfolk } = instance;
const { memory, agents } = wayfolk.runtime;
beforeEach(async () => void (await instance.settle()));

test("a fact said three times is one memory, and after a move it is recalled only as past", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("I live in Porto.", `Ah.${sidecar("Ilo lives in Porto.")}`);
  await chat.tell("I live in Porto!", `Yes.${sidecar("Ilo lives in Porto")}`);
  await chat.tell("i live in porto", `Quite.${sidecar("Porto is where Ilo lives.")}`);
  await consolidate((n) => [
    {
      text: "Ilo lives in Porto.",
      from: [n("i live in porto")],
      same: [n("Ilo lives in"), n("is where Ilo")],
    },
  ]);

  expect(await user.list({ shelf: "facts" })).toMatchObject([{ text: "Ilo lives in Porto.", times: 3 }]);
  expect((await user.promptFor("Where do I live?")).match(/porto/gi)).toHaveLength(1);

  const moved = await chat.tell("I've moved to Ghent.");
  await consolidate((n) => [
    { text: "Ilo's home is Ghent.", from: [n("moved to")], replaces: [n("lives in Porto")] },
  ]);

  const prompt = await user.promptFor("Where do I live?");
  expect(prompt).toContain("[Ilo's home is Ghent.]");
  expect(prompt.match(/.*porto.*/gi)).toEqual([
    "[In the past: Ilo lives in Porto. (this has since changed)]",
  ]);
  const { history } = await user.api.memory.describe({ id: (await user.find("Ghent")).id });
  expect(history).toMatchObject([{ text: "Ilo lives in Porto.", standing: "past" }]);

  await user.api.chat.deleteMessages({ id: randomUUID(), messageId: moved.id, scope: "message" });
  expect(await user.promptFor("Where do I live?")).toContain("[Ilo lives in Porto.]");
});

test("a merged fact outlives any one of the messages that said it", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("I keep bees.", `Ah.${sidecar("Ilo keeps bees.")}`);
  const again = await chat.tell("As I said, I keep bees.", `Ah.${sidecar("Ilo keeps bees.")}`);

  await user.api.chat.deleteMessages({ id: randomUUID(), messageId: again.id, scope: "message" });

  expect(await user.list({ shelf: "facts" })).toMatchObject([{ text: "Ilo keeps bees.", times: 1 }]);
});

test.for([
  ["UTC", "2025-03-14T20:00:00Z", "2025-03-15"],
  ["Asia/Seoul", "2025-03-14T20:00:00Z", "2025-03-16"],
  ["America/Los_Angeles", "2025-03-14T03:00:00Z", "2025-03-14"],
])("in %s, tomorrow in an imported message of %s is %s, and past", async ([timeZone, sentAt, date]) => {
  const user = await join("Ilo", { timeZone, memory: false });
  const file = jsonl(header, said("You", "My recital is tomorrow.", { send_date: sentAt }));
  const { id: conversationId } = await doorFor(instance, { cookie: user.cookie }).import(file, {
    agent: "mira",
  });
  await user.api.chat.update({ conversationId, changes: { kind: "companion" }, seen: { kind: "story" } });
  await user.api.memory.setConsent({ consents: true });
  const { memory } = await user.freshApi();
  await memory.learn({ facts: false });
  await learn();
  expect(await memory.learnable()).toMatchObject({ messages: 0, unmined: 1 });
  await memory.learn({ facts: true });
  expect(await user.promptFor("How was my recital?")).toContain(
    `("tomorrow" meant ${date}, which is now past)`,
  );

  await consolidate((n) => [{ text: "Has a recital tomorrow.", from: [n("recital")] }]);

  expect(await user.promptFor("How was my recital?")).toContain(
    `[Has a recital on ${date}. (${date} is now past)]`,
  );
});

test("a story's tomorrow stays tomorrow", async () => {
  const user = await join();
  await (await user.open({ kind: "story" })).tell(
    "We duel tomorrow.",
    `Aye.${sidecar("The duel is tomorrow.")}`,
  );

  expect(await user.facts()).toEqual(["The duel is tomorrow."]);
});

test("a fact that no message bears out is dropped, and a wrong citation is put right", async () => {
  const user = await join();
  const chat = await user.open();
  const told = await chat.tell("I collect stamps.");
  await chat.tell("It is raining.");

  await consolidate((n) => [
    { text: "Ilo owns a castle.", from: [n("stamps")] },
    { text: "Ilo collects stamps.", from: [n("raining"), 99] },
  ]);

  expect(await user.facts()).toEqual(["Ilo collects stamps."]);
  const { sources } = await user.api.memory.describe({ id: (await user.find("stamps")).id });
  expect(sources.map(({ message }) => message.id)).toEqual([told.id]);
});

test("a model's word that two different facts are the same hides neither", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("I have a cat named Miso.", `Oh.${sidecar("Ilo has a cat named Miso.")}`);
  await chat.tell("I have a dog named Rex.");

  await consolidate((n) => [
    { text: "Ilo has a dog named Rex.", from: [n("Rex")], same: [n("Ilo has a cat")] },
  ]);

  expect(await user.facts()).toHaveLength(2);
});

test("an observation stands on several records, and falls with one", async () => {
  const user = await join();
  const chat = await user.open();
  await chat.tell("I hiked the ridge.", `Oh.${sidecar("Ilo hiked the ridge.")}`);
  await chat.tell("I swam the lake.", `Oh.${sidecar("Ilo swam the lake.")}`);
  await consolidate((n) => [
    { type: "observation", text: "Ilo loves the outdoors.", from: [n("Ilo hiked"), n("Ilo swam")] },
  ]);
  expect(await user.find("outdoors")).toMatchObject({ kind: "observational" });

  await user.api.memory.forget({ id: (await user.find("swam")).id });

  expect(await user.facts()).toEqual(["Ilo hiked the ridge."]);
});

test("it waits for the talk to end, reads each message once, and is not thrown by a bad answer", async () => {
  const user = await join();
  await (await user.open()).tell("I brew cider.");
  const before = model.calls.length;
  clock.advance(60_000);
  await memory.consolidateDue(new AbortController().signal);
  expect(model.calls).toHaveLength(before);

  model.script((call) => call.answer("I would rather not."));
  expect(await consolidate(() => [])).toHaveLength(1);

  expect(await consolidate(() => [])).toEqual([]);
});

test("when the model is down, the messages are read later", async () => {
  const user = await join();
  await (await user.open()).tell("I carve spoons.");
  model.script((call) => call.answerJson(401, { error: { message: "no" } }));
  await consolidate(() => []);

  clock.advance(30 * 60_000);
  await consolidate((n) => [{ text: "Ilo carves spoons.", from: [n("spoons")] }]);

  expect(await user.facts()).toEqual(["Ilo carves spoons."]);
});

test("a belief is in every prompt with its confidence, until Realm says otherwise", async () => {
  const user = await join();
  await (await user.open()).tell("I think Yuki is on the moon. I feel shy today.");
  await consolidate((n) => [
    {
      type: "belief",
      text: "Yuki is on the moon.",
      from: [n("moon")],
      confidence: 40,
      who: "Yuki",
      where: "the moon",
    },
    { type: "belief", text: "Ilo is shy.", from: [n("shy")], confidence: 70 },
  ]);
  expect(await user.promptFor("Hello")).toContain("[Yuki is on the moon. (40% sure)]");

  await memory.reconcileBeliefs();
  await memory.reconcileBeliefs();

  const prompt = await user.promptFor("Hello");
  expect(prompt).toMatch(/\[Yuki is at .*, in Fermata\. \(known for certain\)\]/);
  expect(prompt).toContain("[Ilo is shy. (70% sure)]");
  expect(prompt).not.toContain("[Yuki is on the moon");
  const beliefs = await user.list({ shelf: "beliefs" });
  expect(beliefs.map(({ origin, standing }) => `${origin} ${standing}`).sort()).toEqual([
    "consolidation current",
    "consolidation past",
    "realm current",
  ]);
});

test("a belief that Realm bears out stands, until a new release takes its place away", async () => {
  const user = await join();
  const { id: worldId, truth } = await wayfolk.realm.findWorld("port-latterly");
  const place = truth.places.at(-1);
  await user.api.memory.add({
    id: randomUUID(),
    agentId: miraId,
    text: `${place.name} is haunted.`,
    confidence: 0.3,
  });
  await (await user.open()).tell("Yuki is in Fermata, I hear.");
  await consolidate((n) => [
    { type: "belief", text: "Yuki is in Fermata.", from: [n("Yuki is in")], who: "yuki", where: "Fermata" },
  ]);
  await memory.reconcileBeliefs();
  expect(await user.facts("beliefs")).toHaveLength(2);

  const command = { actor: instanceActor, idempotencyKey: randomUUID() };
  await wayfolk.realm.publishRelease(command, {
    worldId,
    truth: { ...truth, places: truth.places.slice(0, -1) },
  });
  await agents.syncRealm();
  await memory.reconcileBeliefs();

  const prompt = await user.promptFor("Hello");
  expect(prompt).toContain(`${place.name} is no longer a place in Port Latterly.`);
  expect(prompt).not.toContain("haunted");
});
