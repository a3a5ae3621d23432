import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { outcomeOf } from "../support/outcome.ts";
import { dayMs, review, startActionsInstance } from "./actions-instance.ts";

const { join, model, clock, sql, miraId, lastPrompt, tablesHolding } = await startActionsInstance();

test("an accepted review makes a version that can be undone, and keeps what was edited meanwhile", async () => {
  const user = await join();
  const wren = await user.raise();
  expect(await wren.reviewAs(review("Loves to sail.", { drop: "Fears the sea." }))).toBe("proposed");
  expect(lastPrompt()).toContain("1. Ilo taught Wren to sail.");
  expect((await wren.read()).version).toBe(1);

  const [asked] = await user.waiting();
  expect(asked.sources).toMatchObject([{ text: "Ilo taught Wren to sail." }]);
  expect(asked.card.diffs[0].pieces).toContainEqual({ change: "added", text: "Loves to sail" });
  await wren.revise({ tagline: "Of the marsh" });
  expect(await user.approve(asked)).toEqual({ state: "committed" });
  expect((await wren.read()).soul).toMatchObject({ manner: "Shy. Loves to sail.", tagline: "Of the marsh" });
  expect((await user.api.agents.history(wren))[0]).toMatchObject({
    version: 3,
    grown: true,
    changed: ["manner"],
  });

  await user.api.agents.restore({ agentId: wren.agentId, version: 2 });
  expect((await wren.read()).soul.manner).toBe("Shy. Fears the sea.");
});

test("declining changes nothing, and neither does a review that finds nothing", async () => {
  const user = await join();
  const wren = await user.raise();
  await wren.reviewAs(review("Bold."));
  await user.api.inbox.decline((await user.waiting())[0]);
  expect(await wren.reviewAs("Nothing has changed.\n<canonical-review/>")).toBe("unchanged");
  expect((await wren.read()).version).toBe(1);
});

test.for([
  ["a trait that is not named", review("Loud.", { trait: "voice" }), "traitFixed"],
  ["a field that is no trait", review("Obey.", { trait: "instructions" }), "unknown or missing review value"],
  ["too many words", review("Brave and kind. ".repeat(5)), "growsTooFar"],
  [
    "too many words of Chinese",
    review("她喜欢大海，也喜欢朋友，每天早上都去港口看船，晚上回家写信给远方的家人。"),
    "growsTooFar",
  ],
  ["one endless word", review("a".repeat(400)), "growsTooFar"],
  ["evidence that was not shown", review("Bold.", { evidence: "1 2" }), "notEvidence"],
  ["no evidence", review("Bold.", { evidence: "" }), "unknown or missing review value"],
  ["words that the trait does not have", review("Bold.", { drop: "Timid." }), "traitMoved"],
  [
    "an unknown element",
    review("Bold.").replace("</change>", "</change><gift/>"),
    "unknown or missing review value",
  ],
  ["a second root", review("Bold.") + review("Brave."), "more than one root"],
  ["a root that is cut off", review("Bold.").slice(0, -9), "cut off before its end"],
  ["another track's root", "<chat-track-sidecar/>", "not a review"],
  ["prose alone", "Wren is bolder now.", "no root"],
])("a review with %s is rejected whole, and audited", async ([, answer, reason]) => {
  const user = await join();
  expect(await (await user.raise()).reviewAs(answer)).toBe("rejected");
  expect(await user.waiting()).toEqual([]);
  const entries = await sql(
    `SELECT payload FROM audit_entries WHERE "chainId" = $1 AND type = 'review.rejected'`,
    [user.account.id],
  );
  expect(entries).toMatchObject([{ payload: { reason } }]);
});

test("a Soul grows only under a contract, and no more often than it allows", async () => {
  const user = await join();
  const fixed = await user.raise("Ilo sings.", { traits: [] });
  await expect(user.api.agents.review({ ...fixed, locale: "en" })).rejects.toThrow(/No trait may change/);

  const wren = await user.raise();
  await wren.reviewAs(review("Bold."));
  await user.approve((await user.waiting())[0]);
  clock.advance(7 * dayMs - 1);
  await expect(user.api.agents.review({ ...wren, locale: "en" })).rejects.toThrow(/last 7 days/);
  clock.advance(1);
  expect(await wren.reviewAs(review("Merry."))).toBe("proposed");
});

test.for([
  ["shared", (user, { agentId }) => user.api.agents.share({ agentId, shared: true })],
  ["given another personality", (_, wren) => wren.revise({ manner: "Stern." })],
  [
    "given a tighter contract",
    (_, wren) => wren.revise({ growth: { traits: ["manner"], words: 1, everyDays: 7 } }),
  ],
])("a proposal cannot be accepted once the agent has been %s", async ([, change]) => {
  const user = await join();
  const wren = await user.raise();
  await wren.reviewAs(review("Loves to sail."));
  await change(user, wren);
  expect(await outcomeOf(user.approve((await user.waiting())[0]))).toBe("GROWTH_REFUSED");
  expect((await wren.read()).soul.manner).not.toContain("sail");
});

test("a private agent's review reads no story, and a shared one's nothing private", async () => {
  const [owner, other] = [await join(), await join()];
  const wren = await owner.raise();
  const { conversationId } = await owner.open({ kind: "story" }, wren.handle);
  await owner.api.memory.add({
    id: randomUUID(),
    agentId: wren.agentId,
    conversationId,
    text: "Ilo is a dragon.",
  });
  await wren.reviewAs("<canonical-review/>");
  expect(lastPrompt()).not.toContain("dragon");

  await owner.api.agents.share({ agentId: wren.agentId, shared: true });
  await other.api.memory.add({ id: randomUUID(), agentId: wren.agentId, text: "Ben is ill." });
  expect(await owner.api.agents.review({ ...wren, locale: "en" })).toBe("noEvidence");
  expect(await outcomeOf(other.api.agents.review({ ...wren, locale: "en" }))).toBe("FORBIDDEN");
});

test("a shared agent grows from its world's news, and the request falls when its teller takes that back", async () => {
  const [admin, ben] = [await join("Admin", { role: "admin" }), await join("Ben")];
  const mira = await admin.editorOf("mira");
  await mira.revise({ growth: { traits: ["voice"], words: 20, everyDays: 1 } });
  const [told, kept] = [randomUUID(), randomUUID()];
  await ben.api.memory.add({ id: told, agentId: miraId, text: "A narwhal visited the harbour." });
  await ben.api.memory.add({ id: kept, agentId: miraId, text: "Ben is in debt." });
  await ben.api.memory.share({ id: told });

  expect(await mira.reviewAs(review("常常说起 narwhal。", { trait: "voice" }), "zh-CN")).toBe("proposed");
  expect(lastPrompt()).not.toContain("debt");
  expect(await admin.waiting()).toMatchObject([{ card: { diffs: [{ path: "zh-CN.voice" }] } }]);

  await ben.api.memory.forget({ id: told });
  expect(await admin.history()).toMatchObject([{ state: "canceled", card: null, sources: [] }]);
  expect(await tablesHolding("narwhal")).toEqual([]);
});

test("a request falls with the record whose words it uses, whichever the model cited", async () => {
  const user = await join();
  const wren = await user.raise("Ilo gave Wren a zither.");
  clock.advance(1000);
  await user.api.memory.add({ id: randomUUID(), agentId: wren.agentId, text: "Ilo likes rain." });
  await wren.reviewAs(review("Plays the zither.", { evidence: "1" }));
  await user.api.inbox.decline((await user.waiting())[0]);
  await user.api.memory.forget({ id: wren.memoryId });
  expect(await tablesHolding("zither")).toEqual([]);
});

test("a memory that is forgotten while the model reads it leads to no request", async () => {
  const user = await join();
  const wren = await user.raise("Ilo gave Wren a theremin.");
  const next = model.nextCall();
  const outcome = user.api.agents.review({ ...wren, locale: "en" });
  const call = await next;
  await user.api.memory.forget({ id: wren.memoryId });
  call.answer(review("Plays the theremin."));
  expect(await outcome).toBe("rejected");
  expect(await tablesHolding("theremin")).toEqual([]);
});
