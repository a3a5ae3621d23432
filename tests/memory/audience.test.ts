import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { outcomeOf } from "../support/outcome.ts";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const { join, lastPrompt, miraId, tablesHolding, replicate } = await startMemoryInstance();

test("a secret reaches no other user and no other agent, whatever bank the model proposes", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  const banks = ["AGENT_CORE", "AGENT_DYADIC", "WORLD_SHARED"];
  const facts = banks
    .map((bank, n) => `<memory bank="${bank}">Ana's boat is the Pipit, ${n}.</memory>`)
    .join("");
  await (await ana.open()).tell(
    "My boat is the Pipit.",
    `Fine.<chat-track-sidecar>${facts}</chat-track-sidecar>`,
  );

  expect(await ben.promptFor("Tell me about boats. Whose boat is which?")).not.toContain("Pipit");
  expect(await ben.list({ words: "boat Pipit" })).toEqual([]);
  expect(await ben.list({ shelf: "world" })).toEqual([]);
  expect(await ana.promptFor("What is my boat called?", {}, "yuki")).not.toContain("Pipit");
  expect(await ana.promptFor("What is my boat called?")).toContain("Pipit");
});

test("two personas share no memory, and a deleted one's is erased", async () => {
  const user = await join();
  const personaId = randomUUID();
  await user.api.personas.create({ id: personaId, name: "Captain", description: "", isDefault: false });
  await (await user.open({ personaId })).tell(
    "I buried the gold at Gull Rock.",
    `Aye.${sidecar("Captain hid gold: Gull Rock.")}`,
  );
  await (await user.open()).tell("I keep my gold in a bank.");

  expect(await user.promptFor("Where is the gold?")).not.toContain("Gull Rock");
  expect(await user.promptFor("Where is the gold?", { personaId })).toContain("Gull Rock");
  expect(lastPrompt()).not.toContain("in a bank");

  await user.api.personas.delete({ id: personaId });
  expect(await user.promptFor("Where is the gold?")).not.toContain("Gull Rock");
  expect(await tablesHolding("hid gold")).toEqual([]);
});

test("fiction never becomes biography, until its user makes the story a companion chat", async () => {
  const user = await join();
  await (await user.open()).tell("I work as a baker.");
  const story = await user.open({ kind: "story" });
  await story.tell("I work as a dragon slayer.", `Brave.${sidecar("Ilo slays dragons for work.")}`);
  expect(lastPrompt()).not.toContain("baker");
  expect(await user.promptFor("What work do I do?")).not.toContain("dragon");
  expect(await user.promptFor("What work do I do?", { kind: "story" })).not.toMatch(/dragon|baker/);

  await story.update({ kind: "companion" });
  expect(await user.promptFor("What work do I do?")).toContain("Ilo slays dragons");

  await story.update({ kind: "story" });
  expect(await user.promptFor("What work do I do?")).not.toContain("dragon");
  await story.tell("Remind me of my work with dragons");
  expect(lastPrompt()).toContain("Ilo slays dragons");
});

test("off the record, nothing is recalled or remembered", async () => {
  const user = await join();
  await (await user.open()).tell("My locker code is 4411.");
  const chat = await user.open({ kind: "offTheRecord" });

  await chat.tell("My new locker code is 9977.", `Right.${sidecar("The locker code is 9977.")}`);

  expect(lastPrompt()).not.toContain("4411");
  await chat.update({ kind: "companion" });
  expect(await user.promptFor("What is my locker code?")).not.toContain("9977");
});

test("a fact that its user shares is known across that world, and falls with its source", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  const chat = await ana.open();
  const told = await chat.tell(
    "I opened a cheese stall.",
    `Yum.${sidecar("Ana opened a cheese stall on the quay.")}`,
  );
  const fact = await ana.find("cheese");
  expect(await outcomeOf(ana.api.memory.share({ id: (await ana.find("I opened", "all")).id }))).toBe(
    "BAD_INPUT",
  );

  const { id } = await ana.api.memory.share({ id: fact.id });

  expect(await ben.promptFor("Where can I buy cheese?")).toContain(
    "Common knowledge here: Ana opened a cheese stall",
  );
  expect(await ben.promptFor("Where can I buy cheese?", {}, "yuki")).not.toContain("Ana");
  expect(await ben.api.memory.describe({ id })).toMatchObject({
    memory: { own: false, message: null },
    sources: [],
  });
  expect(await outcomeOf(ben.api.memory.forget({ id }))).toBe("NOT_FOUND");

  await ana.api.chat.deleteMessages({ id: randomUUID(), messageId: told.id, scope: "message" });
  expect(await ben.promptFor("Where can I buy cheese?")).not.toContain("Ana");
  expect(await outcomeOf(ben.api.memory.describe({ id }))).toBe("NOT_FOUND");
});

test("memories follow a user to the stand-in of an agent that is no longer shared, and back", async () => {
  const [owner, user] = [await join("Owner"), await join()];
  const wren = await owner.api.agents.duplicate({ id: randomUUID(), agentId: miraId, locale: "en" });
  await owner.api.agents.share({ agentId: wren.id, shared: true });
  await (await user.open({}, wren.handle)).tell("My kite is orange.");
  const later = await user.open({}, wren.handle);

  await owner.api.agents.share({ agentId: wren.id, shared: false });
  await later.tell("What colour is my kite?");
  expect(lastPrompt()).toContain("orange");

  await owner.api.agents.share({ agentId: wren.id, shared: true });
  await replicate();
  expect(await user.promptFor("What colour is my kite?", {}, wren.handle)).toContain("orange");
});
