import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { openLibrary } from "../cards/library.ts";
import { createDatabase } from "../support/database.ts";
import { relayTo } from "../support/database-relay.ts";
import { routeSettings } from "../support/route-settings.ts";
import { dayMs, minuteMs, review, startActionsInstance } from "./actions-instance.ts";

test("workers review an agent once in each period, and only when it has something new to read", async () => {
  const { join, model, clock, reviewDue } = await startActionsInstance({}, onTestFinished);
  const user = await join();
  const wren = await user.raise();
  await user.raise("Ilo sings.", { traits: [] });
  model.standing = (call) => call.answer("<canonical-review/>");
  await Promise.all([reviewDue(), reviewDue()]);
  expect(model.calls).toHaveLength(1);

  clock.advance(7 * dayMs);
  await reviewDue();
  expect(model.calls).toHaveLength(1);

  await user.api.memory.add({
    id: randomUUID(),
    agentId: wren.agentId,
    text: "Wren steered through a gale.",
  });
  model.script((call) => call.answer(review("Steady in a gale.")));
  clock.advance(dayMs);
  await reviewDue();
  expect(await user.waiting()).toMatchObject([{ action: "soul.grow" }]);
});

test("the owner's background route writes the review, under a schema if its sidecar is separate", async () => {
  const { join, model } = await startActionsInstance({}, onTestFinished);
  const user = await join("Ilo", { role: "admin" });
  const wren = await user.raise();
  const { id } = await user.api.models.create({
    settings: routeSettings(model.url, { sidecarMode: "separate" }),
  });
  await user.api.agents.changeBrain({
    agentId: wren.agentId,
    changes: { backgroundRouteId: id },
    seen: { backgroundRouteId: null },
  });
  const change = { trait: "manner", evidence: [1], add: "Loves to sail.", drop: "" };
  model.script((call) => call.say(JSON.stringify({ changes: [change] })).finish());
  expect(await user.api.agents.review({ ...wren, locale: "en" })).toBe("proposed");
  expect(model.calls.at(-1).body.response_format).toMatchObject({ type: "json_schema" });
});

test("what is accepted while Realm is down is committed once when it returns", async () => {
  const relay = await relayTo(await createDatabase());
  const env = { REALM_DATABASE_URL: relay.url };
  const { join, clock, sql, settleDue } = await startActionsInstance({ env }, onTestFinished);
  const user = await join();
  const wren = await user.raise();
  await wren.reviewAs(review("Loves to sail."));
  const [asked] = await user.waiting();

  relay.become("stopped");
  expect(await user.approve(asked)).toEqual({ state: "approved" });
  clock.advance(minuteMs);
  await settleDue();
  expect(await user.history()).toMatchObject([{ state: "approved" }]);

  relay.become("up");
  clock.advance(minuteMs);
  await Promise.all([settleDue(), settleDue()]);
  expect(await user.lineage(asked)).toEqual(["suggested", "approved", "committed"]);

  // As if the process had died between Realm's answer and its own record of it.
  await sql(`UPDATE approvals SET state = 'approved', "commitAt" = "createdAt"`);
  await settleDue();
  expect(await user.history()).toMatchObject([{ state: "committed" }]);
  expect(await wren.read()).toMatchObject({
    version: 2,
    soul: { manner: "Shy. Fears the sea. Loves to sail." },
  });
});

test("a contract survives export and import, and one that cannot be read allows nothing", async () => {
  const instance = await startActionsInstance({}, onTestFinished);
  const [ana, ben] = [await openLibrary(instance), await openLibrary(instance)];
  const growth = { traits: ["manner", "voice"], words: 25, everyDays: 30 };
  const { handle } = await ana.api.agents.create({ id: randomUUID(), soul: { name: "Wren", growth } });
  const card = await ana.exported(handle);
  expect((await ben.soulOf(card)).growth).toEqual(growth);
  card.data.extensions.wayfolk.growth.traits = ["instructions"];
  expect((await ben.soulOf(card)).growth).toBeUndefined();
});

test("a new contract does not wait out the period of the old one", async () => {
  const { join, model, clock, reviewDue } = await startActionsInstance({}, onTestFinished);
  const user = await join();
  const wren = await user.raise("Ilo sings.", { everyDays: 30 });
  model.standing = (call) => call.answer("<canonical-review/>");
  await reviewDue();
  await user.api.memory.add({ id: randomUUID(), agentId: wren.agentId, text: "Wren sings too." });
  clock.advance(dayMs);
  await reviewDue();
  expect(model.calls).toHaveLength(1);
  await wren.revise({ growth: { traits: ["manner"], words: 12, everyDays: 1 } });
  await reviewDue();
  expect(model.calls).toHaveLength(2);
});
