// Many lives over many days, on the product's own workers and a manual clock. The checks go by what the provider and
// the users saw, with time zones reckoned apart from the product's code.
import { randomUUID } from "node:crypto";
import { expect, onTestFinished } from "vitest";
import { compose } from "#compose";
import { paces } from "#contracts/life.ts";
import { seededRandom } from "#platform";
import { runSql } from "../support/database.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { hourMs, isLifeTurn, lifeTurn, minuteMs, withActs } from "./life-instance.ts";

const stepMs = 15 * minuteMs;
const dayMs = 24 * hourMs;
// Clocks change on 14 March in America, on the 28th in Europe and on 4 April in Australia.
const zones = [
  "Europe/Berlin",
  "America/New_York",
  "Asia/Seoul",
  "Australia/Lord_Howe",
  "Asia/Kathmandu",
  "America/Havana",
  "Pacific/Kiritimati",
  "Atlantic/Azores",
];
const quietHours = [
  ["22:00", "08:00"],
  ["22:00", "08:00"],
  ["01:00", "06:30"],
  ["13:00", "15:00"],
];
const topics = ["recital", "dentist", "harvest", "ferry", "thesis", "garden", "wedding", "exam", "marathon"];
const never = new AbortController().signal;

const localTime = (at: Date, timeZone: string) => at.toLocaleString("sv", { timeZone }).slice(0, 16);

export async function simulate({ seed, start, days, users: userCount }) {
  const instance = await startInstance();
  const { model, clock, wayfolk, config } = instance;
  const secondWorker = await compose(config, clock);
  onTestFinished(async () => {
    await secondWorker.close();
    await instance.close();
  });
  const sql = (text: string) => runSql(config.databaseUrl, text);
  clock.advance(Date.parse(start) - clock.now().getTime());
  const random = seededRandom(seed);
  const pick = (options, draw = random) => options[Math.floor(draw() * options.length)];
  const within = (day: number, hours: number) => {
    const from = Date.parse(start) + day * dayMs;
    return (at: number) => from <= at && at < from + hours * hourMs;
  };
  const isDown = [within(days * 0.2, 5), within(days * 0.55, days * 2.4)];
  const providerFails = within(days * 0.35, 9);

  const agents = await sql("SELECT id, handle, soul->>'name' AS name FROM agent_snapshots ORDER BY handle");
  const lives = [];
  for (let index = 0; index < userCount; index++) {
    const timeZone = zones[index % zones.length];
    const member = await instance.signUp(`Member${index}x`, "user", { timeZone, memory: index % 10 === 0 });
    const [quietFrom, quietTo] = pick(quietHours);
    const preferences = { quietFrom, quietTo, dailyTokens: pick([9000, 100_000]) };
    await member.api.life.setPreferences({ changes: preferences, seen: await member.api.life.preferences() });
    const user = { ...member, ...preferences, timeZone, talksPerDay: pick([0.1, 0.4, 1]) };
    for (const agent of agents) {
      const settings = {
        cadence: pick(["low", "low", "medium", "high"]),
        dailyTokens: pick([5000, 8000, 20_000]),
      };
      const chat = await openChat(user.api, agent.handle);
      await user.api.life.configure({ agentId: agent.id, ...settings });
      if (random() < 0.3) {
        const trigger = {
          type: "weekly",
          days: [1, 2, 3, 4, 5, 6, 7],
          time: pick(["00:30", "02:30", "09:00"]),
        };
        await user.api.life.plan({ id: randomUUID(), agentId: agent.id, trigger, reason: "Take the pills" });
      }
      lives.push({ user, agent, chat, ...settings, calls: [], spokeAt: [] });
    }
  }

  const someHook = (draw) =>
    `<hook ${pick(['in="3h"', 'at="08:00"', 'at="23:30"', 'idle="20h"', 'after="chat"'], draw)} reason="The ${pick(topics, draw)}"/>`;
  model.standing = (call) => {
    model.calls.length = 0;
    const { prompt, body } = call;
    const [, name] = /You are (\w+)/.exec(prompt);
    const life = lives.find(({ user, agent }) => agent.name === name && prompt.includes(user.account.name));
    const at = clock.now();
    // Workers reach the provider in any order, so each call has its own draws.
    const draw = seededRandom(`${seed} ${lives.indexOf(life)} ${at.getTime()} ${life.calls.length}`);
    if (body.stream) return call.say(withActs(draw() < 0.6 ? someHook(draw) : "")).finish();

    const fault = providerFails(at.getTime()) ? 0 : draw();
    const usage = {
      prompt_tokens: Math.ceil(prompt.length / 4),
      completion_tokens: Math.ceil(draw() * body.max_tokens),
    };
    const billed = fault < 0.08 ? 0 : usage.prompt_tokens + usage.completion_tokens;
    life.calls.push({ at, billed, isTurn: isLifeTurn(call), local: localTime(at, life.user.timeZone) });
    if (fault < 0.08) return call.answerJson(pick([429, 500], draw), { error: { message: "busy" } });
    const acts = [
      "",
      "",
      "<reflect>Hm.</reflect>",
      "<message>Hello.</message>",
      someHook(draw),
      '<cancel plan="1"/>',
    ];
    const content = fault < 0.11 ? "" : isLifeTurn(call) ? lifeTurn(pick(acts, draw)) : "As promised.";
    const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
    call.answerJson(200, { choices, ...(draw() < 0.7 && { usage }) });
  };

  const zonesAt = new Map(lives.map(({ user }) => [user, [{ from: 0, timeZone: user.timeZone }]]));
  for (let step = 0; step < (days * dayMs) / stepMs; step++) {
    clock.advance(stepMs);
    const now = clock.now().getTime();
    if (isDown.some((down) => down(now))) continue;
    for (const life of lives) {
      const { user, chat } = life;
      if (random() < stepMs / dayMs / 40) {
        const timeZone = pick(zones);
        await user.api.account.update({ changes: { timeZone }, seen: { timeZone: user.timeZone } });
        user.timeZone = timeZone;
        zonesAt.get(user).push({ from: now, timeZone });
      }
      if (random() < (user.talksPerDay * stepMs) / dayMs) {
        life.spokeAt.push(now);
        expect((await chat.say(`News of the ${pick(topics)}.`)).status).toBe("complete");
      }
    }
    await Promise.all([wayfolk, secondWorker].map(({ runtime }) => runtime.life.runDue(never)));
  }

  const hooks = await sql("SELECT * FROM hooks");
  const messages = await sql(`
    SELECT m.id, m."conversationId", m."createdAt" AS at, h."dueAt", h.slot, h."seriesId", coalesce(h.asked, false) AS asked
    FROM messages m LEFT JOIN hooks h ON h.id = m.id WHERE proactive ORDER BY m.serial`);
  const faults = [];
  const spentByUser = new Map();
  for (const life of lives) {
    const { user, cadence, calls, chat } = life;
    const fault = (what: string, at: Date) =>
      faults.push(`${user.account.name} ${life.agent.name}: ${what} at ${at.toISOString()}`);
    const isQuiet = (at: Date) => {
      const { timeZone } = zonesAt.get(user).findLast(({ from }) => from <= at.getTime());
      const time = localTime(at, timeZone).slice(11);
      const [after, before] = [time >= user.quietFrom, time < user.quietTo];
      return user.quietFrom < user.quietTo ? after && before : after || before;
    };
    const spent = new Map();
    for (const { at, billed, local } of calls) {
      const add = (sums, key) => sums.set(key, (sums.get(key) ?? 0) + billed).get(key);
      if (add(spent, local.slice(0, 10)) > life.dailyTokens) fault("over its budget", at);
      if (add(spentByUser, user.account.id + local.slice(0, 10)) > user.dailyTokens)
        fault("over the user's budget", at);
    }
    const own = messages.filter(({ conversationId }) => conversationId === chat.conversationId);
    const unaskedNow = own.filter(({ asked, at, dueAt }) => !asked || at - dueAt > hourMs);
    const turns = calls.filter(({ isTurn }) => isTurn);
    const moments = [...new Set([...unaskedNow, ...turns].map(({ at }) => at.getTime()))].sort();
    for (const [place, at] of moments.entries()) {
      if (isQuiet(new Date(at))) fault("in quiet hours", new Date(at));
      if (at - moments[place - 1] < paces[cadence].spacingMinutes * minuteMs) fault("too soon", new Date(at));
    }
    for (const list of [unaskedNow, turns]) {
      for (const [place, { at }] of list.entries())
        if (+at === +list[place - 1]?.at) fault("twice at once", at);
    }
    const bySilence = Map.groupBy(
      own.filter(({ asked }) => !asked),
      ({ at }) => life.spokeAt.findLast((spoke) => spoke <= at),
    );
    for (const unanswered of bySilence.values())
      if (unanswered.length > 2) fault("pestering", unanswered[2].at);
  }
  expect(faults).toEqual([]);

  const delivered = messages.filter(({ dueAt }) => dueAt);
  const completed = hooks.filter(({ state }) => state === "completed");
  expect(delivered.map(({ id }) => id).sort()).toEqual(completed.map(({ id }) => id).sort());
  expect(delivered.filter(({ at, dueAt }) => at < dueAt)).toEqual([]);
  const slots = delivered.flatMap(({ seriesId, slot }) => (slot ? seriesId + slot : []));
  expect(new Set(slots).size).toBe(slots.length);
  const now = clock.now();
  const open = hooks.filter(({ endedAt }) => !endedAt);
  expect(
    open.filter(
      ({ state, wakeAt, dueAt }) => state !== "pending" || wakeAt <= now || now - dueAt > 2 * dayMs,
    ),
  ).toEqual([]);
  expect(hooks.filter(({ endedAt, state, ending }) => endedAt && state !== "completed" && !ending)).toEqual(
    [],
  );
  expect(await sql('SELECT id FROM workflows WHERE "leaseUntil" IS NOT NULL')).toEqual([]);
  expect(await wayfolk.verifyAudit()).toMatchObject({ intact: true });

  const count = (rows, key) =>
    Object.fromEntries([...Map.groupBy(rows, key)].map(([name, some]) => [name, some.length]));
  return {
    relationships: lives.length,
    calls: lives.flatMap(({ calls }) => calls).length,
    messages: messages.length,
    hooks: count(hooks, ({ state, ending }) => ending ?? state),
    journal: count(await sql("SELECT type FROM journal_entries"), ({ type }) => type),
  };
}
