import { expect, test } from "vitest";
import { startLifeInstance } from "../life/life-instance.ts";
import { callTokens, finishWith } from "./spending-instance.ts";

const instance = await startLifeInstance({ env: { WAYFOLK_MODEL_KEY: "sk-instance" } });
const { meet, passUntil, model, agentId } = instance;
const admin = (await instance.signUp("Keeper", "admin")).api.spending.admin;

async function meetWithHook(day: string) {
  const user = await meet(`${day}T10:00:00Z`);
  await user.promise(`<hook at="${day}T12:00" reason="Wish them luck"/>`);
  await user.stopTicks();
  const setCap = (dailyTokens: number) => admin.setMemberCap({ userId: user.account.id, dailyTokens });
  return { ...user, setCap };
}

test("a Life call is charged once, apart from Chat, and counts toward the cap on Chat", async () => {
  const user = await meetWithHook("2027-03-01");
  await passUntil("2027-03-01T12:01:00Z");
  expect((await user.api.spending.byDay({ agentId })).at(-1)).toMatchObject({
    chat: { tokens: 2 * callTokens },
    life: { tokens: callTokens },
  });
  await user.setCap(3 * callTokens);
  expect((await user.chat.say("Thanks")).failure.code).toBe("SPENDING_CAP_REACHED");
});

test("Life calls no model once Chat has used up the cap", async () => {
  const user = await meetWithHook("2027-03-03");
  await user.setCap(50_000);
  model.script((call) => finishWith(call, { prompt_tokens: 50_000, completion_tokens: 1 }));
  await user.chat.say("A long story");
  expect(await passUntil("2027-03-03T23:00:00Z")).toEqual([]);
});
