import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { instanceActor } from "#realm";
import { outcomeOf } from "../support/outcome.ts";
import { sidecar, startMemoryInstance } from "./memory-instance.ts";

const instance = await startMemoryInstance({ env: { WAYFOLK_MODEL_CONTEXT: "3000" } });
const { join, lastPrompt, sql, model, clock, miraId, wayfolk, consolidate, replicate } = instance;
const moderator = await join("Mod", { role: "moderator" });
const { governance } = moderator.api;
const noticesOf = async ({ account }) =>
  (await sql('SELECT content FROM notices WHERE "userId" = $1 ORDER BY id', [account.id])).map(
    ({ content }) => content,
  );

async function confide(secret: string) {
  const user = await join();
  const chat = await user.open();
  const told = await chat.tell(`I ${secret}.`, `Hm.${sidecar(`Ilo can ${secret}.`)}`);
  return { user, chat, told, id: (await user.find(secret)).id };
}

test("a moderator sees that a private record exists, and neither reads nor removes it", async () => {
  const { user, id } = await confide("juggle knives");

  const { memories } = await governance.search({ agentId: miraId, bank: "AGENT_CORE", state: "pending" });
  const inspected = await governance.inspect({ id });

  expect(memories.find((memory) => memory.id === id)).toMatchObject({
    sealed: true,
    text: null,
    userName: user.account.name,
  });
  expect(inspected.sources).toHaveLength(1);
  expect(JSON.stringify([memories, inspected])).not.toContain("knives");
  expect(await outcomeOf(governance.previewInvalidation({ ids: [id] }))).toBe("MEMORY_SEALED");
  expect(await outcomeOf(governance.invalidate({ ids: [id], reason: "No" }))).toBe("MEMORY_SEALED");
});

test("a report opens that one record, until it is dismissed", async () => {
  const { user, id } = await confide("pick locks");
  await user.api.memory.report({ id, reason: "Not true" });

  const report = (await governance.reports({})).reports.find(({ memory }) => memory.id === id);
  expect(report).toMatchObject({ reason: "Not true", memory: { text: "Ilo can pick locks." } });
  expect(JSON.stringify((await governance.inspect({ id })).sources)).not.toContain("locks");

  await governance.dismissReport({ id: report.id, reason: "It is yours to forget" });
  expect((await governance.inspect({ id })).memory.text).toBeNull();
  expect(await noticesOf(user)).toMatchObject([
    { type: "memory.report-dismissed", reason: "It is yours to forget" },
  ]);
});

test("a break-glass opens a record to one moderator for an hour, and its user is told", async () => {
  const { user, id } = await confide("forge seals");
  const other = await join("Other", { role: "moderator" });

  await governance.breakGlass({ ids: [id], reason: "A court order" });

  expect((await governance.inspect({ id })).memory.text).toContain("seals");
  expect((await other.api.governance.inspect({ id })).memory.text).toBeNull();
  expect(await noticesOf(user)).toMatchObject([
    { type: "memory.glass-broken", moderatorName: "Mod", reason: "A court order" },
  ]);
  expect((await other.api.governance.log({})).actions[0]).toMatchObject({
    type: "memory.glass-broken",
    moderatorName: "Mod",
  });
  clock.advance(3_600_000);
  expect((await governance.inspect({ id })).memory.text).toBeNull();
});

test("an invalidation reaches summaries and beliefs, and a standing message can be withheld", async () => {
  await instance.settle();
  const { user, chat, told, id } = await confide("tame wolves");
  await consolidate((n) => [{ type: "belief", text: "Ilo is fearless.", from: [n("Ilo can tame")] }]);
  for (let line = 0; line < 9; line++) await chat.tell(`Filler ${line} ${"la di da ".repeat(50)}`);
  await user.api.chat.markMessage({ messageId: told.id, pinned: true });
  async function summarize() {
    model.standing = (call) =>
      call.answer(call.prompt.includes("wolves") ? "Summary: wolves." : "Summary: filler.");
    clock.advance(21_000);
    await wayfolk.runtime.chat.writeDueSummaries(new AbortController().signal);
    for (let line = 0; line < 3; line++) await chat.tell(`More ${line} ${"fa so la ".repeat(50)}`);
  }
  await summarize();
  expect(lastPrompt()).toContain("Summary: wolves.");
  expect(lastPrompt()).toContain("fearless");
  await user.api.memory.report({ id, reason: "Remove it" });
  const fall = await governance.previewInvalidation({ ids: [id] });
  expect(fall).toMatchObject({ memoryCount: 2, standingMessageCount: 1 });
  expect(fall.summaryCount).toBeGreaterThan(0);

  const { actionId, standingMessageCount } = await governance.invalidate({ ids: [id], reason: "As asked" });

  expect(standingMessageCount).toBe(1);
  await chat.tell("Can I tame anything?");
  expect(lastPrompt()).not.toMatch(/Summary: wolves|fearless|Ilo can tame/);
  await summarize();
  expect(lastPrompt()).toContain("Summary: filler.");
  expect(lastPrompt()).toContain("I tame wolves.");

  await governance.withhold({ actionId });
  await chat.tell("Can I tame anything?");
  expect(lastPrompt()).not.toContain("wolves");
  expect(await outcomeOf(user.api.chat.markMessage({ messageId: told.id, hidden: false }))).toBe("FORBIDDEN");
  expect(await user.find("wolves")).toMatchObject({ standing: "withdrawn", replication: "invalidated" });
  expect((await noticesOf(user)).map(({ type }) => type)).toEqual(["memory.invalidated", "memory.withheld"]);
  expect((await governance.reports({})).reports.map(({ memory }) => memory.id)).not.toContain(id);
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });
});

test("a world's moderator sees only what that world shares, and can invalidate it in bulk", async () => {
  const [first, second] = [await confide("bake pretzels"), await confide("mend nets")];
  const ids = [
    (await first.user.api.memory.share({ id: first.id })).id,
    (await second.user.api.memory.share({ id: second.id })).id,
  ];
  const listener = await join("Listener");
  await (await listener.open()).tell("Who can bake pretzels?", "Ilo can bake pretzels.");
  async function wardenOf(slug) {
    const warden = await join("Warden");
    const role = {
      worldId: (await wayfolk.realm.findWorld(slug)).id,
      userId: warden.account.id,
      role: "moderator",
    };
    await wayfolk.realm.setWorldRole({ actor: instanceActor, idempotencyKey: randomUUID() }, role);
    return warden.api.governance;
  }
  const [warden, stranger] = [await wardenOf("port-latterly"), await wardenOf("fermata")];

  expect((await warden.search({})).memories.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  expect(await outcomeOf(warden.inspect({ id: first.id }))).toBe("NOT_FOUND");
  expect(await outcomeOf(warden.breakGlass({ ids: [first.id], reason: "Hm" }))).toBe("FORBIDDEN");
  expect((await stranger.search({})).memories).toEqual([]);
  expect(await outcomeOf(stranger.invalidate({ ids, reason: "Hm" }))).toBe("NOT_FOUND");

  await warden.invalidate({ ids, reason: "Advertising" });

  expect(await listener.promptFor("Who does pretzels, or nets?")).not.toContain("Ilo");
  expect(await first.user.promptFor("What can I bake?")).toContain("Ilo can bake pretzels.");
  expect(await outcomeOf(first.user.api.memory.share({ id: first.id }))).toBe("MEMORY_WITHDRAWN");
  await first.chat.tell("I bake pretzels, truly.", `Hm.${sidecar("Ilo can bake pretzels.")}`);
  const again = await first.user.find("pretzels");
  expect(again.id).not.toBe(first.id);
  expect(await outcomeOf(first.user.api.memory.share({ id: again.id }))).toBe("MEMORY_WITHDRAWN");
  expect(await noticesOf(listener)).toMatchObject([{ type: "memory.invalidated", count: 1 }]);
});

test("a search narrows by date", async () => {
  clock.advance(86_400_000);
  const from = clock.now().toISOString();
  const { id } = await confide("whistle");

  expect((await governance.search({ from })).memories).toHaveLength(3);
  expect((await governance.search({ before: from })).memories.map((memory) => memory.id)).not.toContain(id);
});

test("a moderator settles a conflict of a record that they may read", async () => {
  const { user, id } = await confide("ride camels");
  await replicate();
  await sql("UPDATE realm.memory_replicas SET text = 'Ilo can ride yaks.', stamp = 'other' WHERE id = $1", [
    id,
  ]);
  await user.api.memory.correct({ id, text: "Ilo can ride mules.", version: 1 });
  await replicate();
  expect((await governance.survey({})).waiting.conflicts).toBe(1);
  expect(await outcomeOf(governance.conflict({ id }))).toBe("MEMORY_SEALED");

  await governance.breakGlass({ ids: [id], reason: "A conflict" });
  await governance.resolveConflict({ id, keep: "theirs", stamp: (await governance.conflict({ id })).stamp });

  expect(await user.facts()).toEqual(["Ilo can ride yaks."]);
  expect((await governance.survey({})).waiting.conflicts).toBe(0);
});
