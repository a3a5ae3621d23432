import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { countTurnTokens } from "#runtime";
import { isLifeTurn, lifeTurn, startLifeInstance } from "./life-instance.ts";

const { meet, work, jumpTo, passUntil, model, agentId, secondWorker, sql, signUp } = await startLifeInstance({
  env: { WAYFOLK_MODEL_KEY: "the instance's key" },
});

const sizeOf = (call) => call.body.messages.reduce((sum, { content }) => sum + countTurnTokens(content), 0);

/** A provider that writes all that it may, and counts so many tokens for each of ours. It returns its bill. */
function provide({ ratio = 1, reports = true } = {}) {
  const bill = { tokens: 0 };
  model.standing = (call) => {
    const usage = {
      prompt_tokens: Math.floor(sizeOf(call) * ratio),
      completion_tokens: call.body.max_tokens,
    };
    bill.tokens += usage.prompt_tokens + usage.completion_tokens;
    const message = { role: "assistant", content: isLifeTurn(call) ? lifeTurn() : "Hello." };
    call.answerJson(200, {
      choices: [{ index: 0, message, finish_reason: "stop" }],
      ...(reports && { usage }),
    });
  };
  return bill;
}

/** Gives the agent something new to think about every half hour. */
async function chatter(user, day: string, fromHour: number, toHour: number) {
  for (let half = 2 * fromHour; half < 2 * toHour; half++) {
    await passUntil(`${day}T${String(Math.floor(half / 2)).padStart(2, "0")}:${half % 2 ? "30" : "00"}Z`);
    expect((await user.chat.tell("More news.")).reply.status).toBe("complete");
  }
}

test.for([
  ["reports its usage", {}],
  ["reports none", { reports: false }],
  ["counts twice as many tokens as we do", { ratio: 2 }],
])(
  "a spent budget stops Life until the user's midnight, and not Chat, with a provider that %s",
  async ([, kind]) => {
    const ilo = await meet("2027-03-01T00:00Z", { cadence: "high", timeZone: "Asia/Seoul" });
    await ilo.life.configure({ agentId, dailyTokens: 9000 });
    await ilo.life.setPreferences({ changes: { quietTo: "22:00" }, seen: { quietTo: "08:00" } });
    const bill = provide(kind);
    await chatter(ilo, "2027-03-01", 0, 4);
    const view = await ilo.overview();
    expect(view).toMatchObject({ standstill: "budgetSpent", resetsAt: "2027-03-01T15:00:00.000Z" });
    expect(bill.tokens).toBeGreaterThan(4500);
    expect(bill.tokens).toBeLessThanOrEqual(view.spentTokens);
    expect(view.spentTokens).toBeLessThanOrEqual(9000);
    expect((await ilo.journal()).filter(({ type }) => type === "budgetSpent")).toHaveLength(1);
    expect((await passUntil("2027-03-01T15:10Z")).map(({ at }) => at)).toEqual(["2027-03-01T15:00:00.000Z"]);
  },
);

test("musing cannot starve a promise made for later that day", async () => {
  const ilo = await meet("2027-03-01T08:00Z", { cadence: "high" });
  await ilo.life.configure({ agentId, dailyTokens: 8000 });
  await ilo.promise('<hook at="20:00" reason="Ask how it went"/>');
  expect((await ilo.overview()).setAsideTokens).toBe(2500);
  const bill = provide();
  await chatter(ilo, "2027-03-01", 9, 12);
  expect((await ilo.overview()).standstill).toBe("budgetSpent");
  await passUntil("2027-03-01T23:00Z");
  expect(await ilo.writtenAt()).toEqual(["2027-03-01T20:00"]);
  expect(bill.tokens).toBeLessThanOrEqual(8000);
});

test("workers that run a user's agents at once stay within the budget for all of them", async () => {
  const ilo = await meet("2027-03-01T12:00Z", { cadence: "off" });
  await ilo.life.setPreferences({ changes: { dailyTokens: 5000 }, seen: { dailyTokens: 100_000 } });
  for (let count = 0; count < 8; count++) {
    const { id } = await ilo.api.agents.create({ id: randomUUID(), soul: { name: `Wren ${count}` } });
    await ilo.life.configure({ agentId: id, scope: "world", cadence: "high" });
  }
  const bill = provide();
  const others = [await secondWorker(), await secondWorker()];
  for (const minute of [15, 30, 45, 59]) {
    jumpTo(`2027-03-01T12:${minute}Z`);
    await Promise.all([work(), ...others.map(work)]);
  }
  await Promise.all(others.map((other) => other.close()));
  expect(bill.tokens).toBeGreaterThan(2500);
  expect(bill.tokens).toBeLessThanOrEqual(5000);
  const [{ tokens }] = await sql(
    `SELECT sum(tokens)::int AS tokens FROM spending WHERE "userId" = $1 AND purse <> 'chat'`,
    [ilo.account.id],
  );
  expect(tokens).toBe(bill.tokens);
});

test.for([
  [
    "is cut short",
    (call) => call.response.writeHead(200, { "content-type": "application/json" }).end('{"choi'),
  ],
  ["is dropped unanswered", (call) => call.cut()],
  ["a gateway gives up on", (call) => call.answerJson(504, {})],
])("a call that %s keeps its whole reservation, since the provider may bill it", async ([, script]) => {
  const ilo = await meet("2027-03-01T12:00Z");
  model.script(script);
  const [call] = await passUntil("2027-03-01T12:31Z");
  expect((await ilo.overview()).spentTokens).toBeGreaterThanOrEqual(sizeOf(call) + call.body.max_tokens);
});

test("a member's cap on the instance's key holds Life too, and a hook follows once it is raised", async () => {
  const ilo = await meet("2027-03-01T12:00Z");
  const admin = await signUp("Admin", "admin");
  await ilo.plan({ type: "delay", minutes: 5 });
  const setCap = (dailyTokens) =>
    admin.api.spending.admin.setMemberCap({ userId: ilo.account.id, dailyTokens });
  await setCap(1000);
  expect(await passUntil("2027-03-01T12:40Z")).toEqual([]);
  expect((await ilo.overview()).standstill).toBe("capReached");
  await setCap(100_000);
  await passUntil("2027-03-01T13:00Z");
  expect(await ilo.written()).toHaveLength(1);
});

test("musing leaves room under a cap for a promise", async () => {
  const ilo = await meet("2027-03-01T08:00Z", { cadence: "high" });
  const admin = await signUp("Other admin", "admin");
  await admin.api.spending.admin.setMemberCap({ userId: ilo.account.id, dailyTokens: 6000 });
  await ilo.plan({ type: "once", date: "2027-03-01", time: "20:00" });
  provide();
  await passUntil("2027-03-01T21:00Z");
  expect(await ilo.writtenAt()).toEqual(["2027-03-01T20:00"]);
});

test("one absurd count does not stop a life for good", async () => {
  const ilo = await meet("2027-03-01T12:00Z");
  await ilo.life.configure({ agentId, dailyTokens: 8000 });
  provide({ ratio: 20 });
  await passUntil("2027-03-01T13:00Z");
  provide();
  expect(await passUntil("2027-03-02T13:00Z")).not.toEqual([]);
});

test("a model that spends its room on reasoning is given more", async () => {
  const ilo = await meet("2027-03-01T12:00Z");
  await ilo.plan({ type: "delay", minutes: 1 });
  model.standing = (call) => {
    const [content, finish_reason] =
      call.body.max_tokens > 1000 ? ["Hello.", "stop"] : ["<think>Hm", "length"];
    call.answerJson(200, { choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }] });
  };
  expect((await passUntil("2027-03-01T12:10Z")).map(({ body }) => body.max_tokens)).toEqual([500, 1500]);
  expect(await ilo.written()).toHaveLength(1);
  model.standing = (call) => call.answer(lifeTurn());
  expect((await passUntil("2027-03-01T19:00Z")).at(-1).body.max_tokens).toBe(700);
});
