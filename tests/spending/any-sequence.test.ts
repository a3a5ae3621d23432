import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openChat } from "../support/instance.ts";
import { finishWith, startSpendingInstance } from "./spending-instance.ts";

const { join, model, clock } = await startSpendingInstance();
const handles = ["mira", "yuki"];

const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ agent: fc.nat(1), tokens: fc.integer({ min: 1, max: 400 }) }) },
  fc.record({ agent: fc.nat(1), refused: fc.constant(true) }),
  fc.record({ hours: fc.integer({ min: 1, max: 30 }) }),
  fc.record({ cap: fc.option(fc.nat(800)) }),
);
const zone = fc.constantFrom("UTC", "Pacific/Kiritimati", "America/St_Johns", "Pacific/Pago_Pago");

test("whatever happens, the ledger holds what the provider billed, and a call begins just when there is room", async () => {
  const property = fc.asyncProperty(zone, fc.array(step, { minLength: 8 }), async (timeZone, steps) => {
    let cap = 500;
    const member = await join({ cap, timeZone });
    const chats = await Promise.all(handles.map((handle) => openChat(member.api, handle)));
    const billed = new Map<string, number>();
    for (const each of steps) {
      if ("hours" in each) clock.advance(each.hours * 3_600_000);
      else if ("cap" in each) {
        cap = each.cap;
        await member.setCap(cap);
      } else {
        model.standing = (call) =>
          each.refused
            ? call.answerJson(401, {})
            : finishWith(call, { prompt_tokens: each.tokens, completion_tokens: 0 });
        const day = clock.now().toLocaleDateString("en-CA", { timeZone });
        const used = billed.get(day) ?? 0;
        const { failure } = await chats[each.agent].say("Hello");
        expect(failure?.code === "SPENDING_CAP_REACHED").toBe(cap !== null && used >= cap);
        if (!failure) billed.set(day, used + each.tokens);
      }
    }
    const days = (await member.api.spending.byDay({})).filter(({ chat }) => chat.tokens !== 0);
    expect(new Map(days.map(({ day, chat }) => [day, chat.tokens]))).toEqual(billed);
    const sum = (spent) => spent.reduce((tokens, { chat }) => tokens + chat.tokens, 0);
    expect(sum(await member.api.spending.byAgent({ locale: "en" }))).toBe(sum(days));
  });
  await fc.assert(property, { seed: 2027, numRuns: 15 });
});
