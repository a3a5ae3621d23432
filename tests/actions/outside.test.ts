import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";
import { minuteMs, startActionsInstance } from "./actions-instance.ts";

const { join, miraId, clock, sql, url, wayfolk, settleDue, tablesHolding } = await startActionsInstance();

test("an app's fact waits until its user admits it, and is then remembered as from outside", async () => {
  const user = await join();
  const app = await user.connectApp();
  const response = await fetch(`${url}/api/trpc/actions.commit`, {
    method: "POST",
    headers: { authorization: `Bearer ${app.token}`, "content-type": "application/json" },
    body: JSON.stringify({
      id: randomUUID(),
      action: "memory.propose",
      input: { agentId: miraId, text: "Ilo keeps bees on the belfry." },
    }),
  });
  const asked = (await response.json()).result.data;
  expect(asked.state).toBe("pending");
  expect(await user.promptFor("Where do I keep bees?")).not.toContain("belfry");
  expect(await user.api.inbox.count()).toMatchObject({ requests: 1 });

  const [card] = await user.waiting();
  expect(card).toMatchObject({ tokenName: "Notes", agent: { name: "Mira" }, card: { type: "addMemory" } });
  expect(await user.approve(card)).toEqual({ state: "committed" });

  expect(await user.promptFor("Where do I keep bees?")).toContain("belfry");
  const record = await user.find("belfry");
  expect(record).toMatchObject({ origin: "outside" });
  expect(await app.actions.status({ id: asked.id })).toMatchObject({ output: { memoryId: record.id } });
  expect(await user.api.inbox.lineage({ id: asked.id })).toMatchObject([
    { step: "suggested", causeId: app.tokenId },
    { step: "approved", causeId: asked.id },
    { step: "committed", causeId: asked.id },
  ]);
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });
});

test("a token only chats by default, and each verb of each action needs its own scope", async () => {
  const user = await join();
  expect(await outcomeOf((await user.connectApp(["chat"])).propose("Ilo is rich."))).toBe("FORBIDDEN");

  const call = { action: "memory.propose", input: { agentId: miraId, text: "Ilo is rich." } };
  const rehearsing = await user.connectApp(["action.dry-run.memory.propose"]);
  expect(await rehearsing.actions.discover()).toEqual([]);
  expect(await rehearsing.actions.dryRun(call)).toMatchObject({ card: { text: "Ilo is rich." } });
  expect(await outcomeOf(rehearsing.actions.verify(call))).toBe("SCOPE_MISSING");
  expect(await outcomeOf(rehearsing.propose("Ilo is rich."))).toBe("SCOPE_MISSING");

  const { actions } = await user.connectApp();
  expect(await actions.discover()).toMatchObject([
    { name: "memory.propose", verbs: ["discover", "dry-run", "verify", "commit"], input: { type: "object" } },
    { name: "soul.grow", verbs: ["discover"] },
  ]);
  expect(await actions.verify(call)).toMatchObject({ verdict: "APPROVAL_REQUIRED" });
  const commit = (action) => outcomeOf(actions.commit({ ...call, id: randomUUID(), action }));
  expect(await commit("soul.grow")).toBe("SCOPE_MISSING");
  expect(await commit("memory.*")).toBe("UNKNOWN_ACTION");
  expect(await user.waiting()).toEqual([]);
  expect(await tablesHolding("Ilo is rich")).toEqual([]);
});

test("an approval works once, also from two tabs", async () => {
  const user = await join();
  const asked = await (await user.connectApp()).propose("Ilo plays the oboe.");
  expect(await sortedOutcomesOf([user.approve(asked), user.approve(asked)])).toEqual([
    "APPROVAL_CLOSED",
    "ok",
  ]);
  expect(await user.lineage(asked)).toEqual(["suggested", "approved", "committed"]);
  expect(await user.list()).toHaveLength(1);
});

test("an approval is of the exact arguments that were shown", async () => {
  const user = await join();
  const app = await user.connectApp();
  const [asked, other] = [await app.propose("Ilo likes figs."), await app.propose("Ilo likes plums.")];
  expect(await outcomeOf(user.approve({ ...asked, inputHash: other.inputHash }))).toBe("APPROVAL_CHANGED");
  expect(await outcomeOf(app.propose("Ilo owes me.", {}, asked.id))).toBe("IDEMPOTENCY_KEY_REUSED");
  expect(await app.propose("Ilo likes figs.", {}, asked.id)).toEqual(asked);

  await sql(`UPDATE approvals SET input = input || '{"bank": "AGENT_CORE"}' WHERE id = $1`, [asked.id]);
  expect(await outcomeOf(user.approve(asked))).toBe("APPROVAL_CHANGED");
  expect(await user.facts()).toEqual([]);
});

test("a request is authorized again on approval: its token and memory must still be there", async () => {
  const user = await join();
  const app = await user.connectApp();
  const asked = await app.propose("Ilo rows on Sundays.");
  await user.api.memory.setConsent({ consents: false });
  expect(await outcomeOf(app.propose("Ilo swims."))).toBe("MEMORY_OFF");
  expect(await outcomeOf(user.approve(asked))).toBe("MEMORY_OFF");
  await user.api.memory.setConsent({ consents: true });
  await user.api.account.revokeToken({ id: app.tokenId });
  expect(await outcomeOf(user.approve(asked))).toBe("SCOPE_MISSING");
  expect(await user.facts()).toEqual([]);
  expect(await user.lineage(asked)).toEqual(["suggested", "refused", "refused"]);
});

test("a request from outside expires after fifteen minutes, with or without a worker", async () => {
  const user = await join();
  const app = await user.connectApp();
  const asked = await app.propose("Ilo is learning Welsh.");
  clock.advance(15 * minuteMs - 1);
  expect(await user.waiting()).toHaveLength(1);
  clock.advance(1);
  expect(await user.waiting()).toEqual([]);
  expect(await outcomeOf(user.approve(asked))).toBe("APPROVAL_EXPIRED");
  expect(await user.history()).toMatchObject([{ state: "expired" }]);
  await settleDue();
  expect(await user.lineage(asked)).toEqual(["suggested", "expired"]);
});

test("an app cannot send too much, flood the inbox, or ask again what was declined", async () => {
  const user = await join();
  const app = await user.connectApp();
  await expect(app.propose("x".repeat(1001))).rejects.toThrow(/at most 1000 characters/);
  expect(await outcomeOf(app.propose("Fine.", { audience: "everyone" }))).toBe("BAD_INPUT");
  const first = await app.propose("Note 0.");
  expect(await outcomeOf(app.propose("Note 0."))).toBe("ALREADY_ASKED");
  for (let n = 1; n < 20; n++) await app.propose(`Note ${n}.`);
  await expect(app.propose("Note 20.")).rejects.toThrow(/At most 20/);

  await user.api.inbox.decline({ id: first.id });
  expect(await outcomeOf(app.propose("Note 0."))).toBe("ALREADY_ASKED");
  expect(await outcomeOf(app.propose("Note 20."))).toBe("ok");
  expect(await user.facts()).toEqual([]);
});

test("an app reaches no other person's agent, record or request", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  const { agentId, memoryId } = await ana.raise();
  const asked = await (await ana.connectApp()).propose("Ana hums.");
  const app = await ben.connectApp();
  expect(await outcomeOf(app.propose("Ben hums.", { agentId }))).toBe("NOT_FOUND");
  expect(await outcomeOf(app.propose(undefined, { memoryId, bank: "WORLD_SHARED" }))).toBe("NOT_FOUND");
  expect(await outcomeOf(app.actions.status({ id: asked.id }))).toBe("NOT_FOUND");
  expect(await outcomeOf(app.propose("Ana hums.", {}, asked.id))).toBe("IDEMPOTENCY_KEY_REUSED");
  await ben.approve(await app.propose("Ben hums.", {}, memoryId));
  expect(await ben.history()).toMatchObject([{ state: "failed" }]);
  expect(await ana.api.memory.list({ agentId })).toMatchObject({
    memories: [{ text: "Ilo taught Wren to sail." }],
  });
});

test("an app's news for the world waits for a moderator too", async () => {
  const [ana, ben] = [await join("Ana"), await join("Ben")];
  await ana.approve(
    await (await ana.connectApp()).propose("The ferry is painted teal.", { bank: "WORLD_SHARED" }),
  );
  expect((await ana.list()).map(({ standing }) => standing).sort()).toEqual(["candidate", "current"]);
  expect(await ben.promptFor("What colour is the ferry painted?")).not.toContain("teal");
});

test.for(["forget", "correct"])("%s on an admitted fact erases its words from the approval", async (step) => {
  const user = await join();
  const text = `Ilo buried a ${step} jar at Heron Point.`;
  const app = await user.connectApp();
  await app.propose(text);
  clock.advance(15 * minuteMs);
  await user.approve(await app.propose(text));
  const { id, version } = await user.find("Heron Point");
  await user.api.memory[step]({ id, version, text: "Ilo has a jar." });
  expect(await user.history()).toMatchObject([
    { state: "committed", card: null },
    { state: "expired", card: null },
  ]);
  expect(await tablesHolding(text)).toEqual([]);
});

test("erasing all memories also erases what an app has only suggested", async () => {
  const user = await join();
  const app = await user.connectApp();
  await user.api.inbox.decline(await app.propose("Ilo has a quagga."));
  await app.propose("Ilo wants another quagga.");
  await user.api.memory.erase({ agentId: null });
  expect(await user.waiting()).toEqual([]);
  expect(await tablesHolding("quagga")).toEqual([]);
});
