import { expect, test } from "vitest";
import { sidecar } from "../memory/memory-instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { dayMs, news, startActionsInstance } from "./actions-instance.ts";

const { join, clock, sql, tablesHolding } = await startActionsInstance();

test("what a sidecar means for the world stays private until its user lets the agent tell it", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  const chat = await ana.open();
  await chat.tell(
    "I opened a bakery on Kelp Street.",
    `Lovely.${news("Ana opened a bakery on Kelp Street.")}`,
  );
  expect(await ben.promptFor("Is there a bakery?")).not.toContain("Kelp");

  clock.advance(dayMs);
  const [asked] = await ana.waiting();
  expect(asked).toMatchObject({
    tokenName: null,
    card: { type: "shareMemory", world: { names: { en: "Port Latterly" } } },
    sources: [{ text: "Ana opened a bakery on Kelp Street." }],
  });
  await ana.approve(asked);
  expect(await ben.promptFor("Is there a bakery?")).toContain("Kelp");

  const [{ causeId }] = await ana.api.inbox.lineage({ id: asked.id });
  expect(await sql('SELECT "conversationId" FROM workflows WHERE id = $1', [causeId])).toEqual([
    { conversationId: chat.conversationId },
  ]);
  await chat.tell("My bakery, remember?", `Yes.${news("Ana opened a bakery on Kelp Street.")}`);
  expect(await ana.waiting()).toEqual([]);
});

test("nobody is asked about a story, a private bank, or the same thing twice", async () => {
  const user = await join();
  await (await user.open({ kind: "story" })).tell("I slew the wyrm.", `Oh.${news("Ilo slew the wyrm.")}`);
  const chat = await user.open();
  await chat.tell("I have a limp.", `Oh.${sidecar("Ilo has a limp.")}`);
  expect(await user.waiting()).toEqual([]);

  const say = () => chat.tell("I won the regatta.", `Oh.${news("Ilo won the regatta.")}`);
  await say();
  await say();
  const waiting = await user.waiting();
  expect(waiting).toHaveLength(1);
  await user.api.inbox.decline(waiting[0]);
  await say();
  expect(await user.waiting()).toEqual([]);
  expect(await user.facts()).toContain("Ilo won the regatta.");
});

test("an agent has at most five such requests waiting, and the chat goes on", async () => {
  const user = await join();
  const chat = await user.open();
  for (const things of [
    ["a kite", "a drum", "a loom", "a sled"],
    ["a harp", "a raft", "a kiln"],
  ]) {
    const facts = things.map((thing) => `Ilo built ${thing}.`);
    const { reply } = await chat.tell(`I built ${things.join(", ")}.`, `Busy.${news(...facts)}`);
    expect(reply.status).toBe("complete");
  }
  expect(await user.waiting()).toHaveLength(5);
  expect(await user.facts()).toHaveLength(7);
});

test("a request sleeps while its reply is swiped away, and returns with it", async () => {
  const user = await join();
  const chat = await user.open();
  const { reply } = await chat.tell("Any news?", `I mended the pier.${news("Mira mended the pier.")}`);
  const [asked] = await user.waiting();
  await chat.swipe(reply.id);
  expect(await user.waiting()).toEqual([]);
  expect(await user.history()).toEqual([]);
  expect(await user.api.inbox.count()).toMatchObject({ requests: 0, followsChats: true });
  expect(await outcomeOf(user.approve(asked))).toBe("MEMORY_DORMANT");

  await user.api.chat.selectBranch({ messageId: reply.id });
  expect(await user.approve((await user.waiting())[0])).toEqual({ state: "committed" });
});

test.for(["forget", "correct"])("%s on the fact cancels its request", async (step) => {
  const user = await join();
  const fact = `Ilo found a ${step} amulet.`;
  await (await user.open()).tell("Look at this amulet I found.", `Oh.${news(fact)}`);
  const [asked] = await user.waiting();
  await user.api.memory[step]({ id: asked.sources[0].id, version: 1, text: "Ilo found nothing." });

  expect(await user.history()).toMatchObject([{ state: "canceled", card: null }]);
  expect(await outcomeOf(user.approve(asked))).toBe("APPROVAL_CLOSED");
  expect(await user.lineage(asked)).toEqual(["suggested", "canceled"]);
  expect(await tablesHolding(fact)).toEqual([]);
});
