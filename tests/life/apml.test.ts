import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type HookMove, hookEndings, hookMoves, hookStates, openHookStates } from "#contracts/hook.ts";
import { lifeActions } from "../../server/runtime/actions/registry.ts";
import { ApmlParser } from "../../server/runtime/brain/apml/apml-parser.ts";
import { readLifeTurn } from "../../server/runtime/brain/apml/life-turn.ts";

const seed = 20270301;
const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.codePointAt(0)};`);
const words = fc.stringMatching(/^[a-z雪🦊<&"][a-z 雪🦊<>&"']{0,20}[a-z]$/u);

const act = fc.oneof(
  words.map((text) => [`<reflect>${escaped(text)}</reflect>`, { action: "life.reflect", input: { text } }]),
  words.map((text) => [`<message>${escaped(text)}</message>`, { action: "message.send", input: { text } }]),
  fc.tuple(words, fc.integer({ min: 1, max: 99 })).map(([reason, hours]) => [
    `<hook in="${hours}h" reason="${escaped(reason)}"/>`,
    {
      action: "hook.set",
      input: { reason, asked: false, trigger: { type: "delay", minutes: hours * 60 } },
    },
  ]),
  fc.constant(["<rest/>", { action: "life.rest", input: {} }]),
);

function parse(output: string, cuts: number[]) {
  const parser = new ApmlParser((xml) => [readLifeTurn(lifeActions, xml)]);
  const ends = [...cuts.map((cut) => cut % (output.length + 1)).sort((a, b) => a - b), output.length];
  return [
    ...ends.flatMap((end, index) => parser.push(output.slice(ends[index - 1] ?? 0, end))),
    ...parser.end(),
  ];
}

test("a life turn gives the acts that were written, however it is cut", async () => {
  await fc.assert(
    fc.property(words, fc.array(act, { maxLength: 5 }), fc.array(fc.nat()), (why, acts, cuts) => {
      const output = `<life-turn>\n<why>${escaped(why)}</why>${acts.map(([xml]) => xml).join("\n")}</life-turn>`;
      expect(parse(output, cuts)).toEqual([
        { type: "life-turn", why, acts: acts.map(([, read]) => ({ type: "act", ...read })) },
      ]);
    }),
    { seed },
  );
});

test("one fault anywhere in a life turn rejects all of it", async () => {
  const faults = fc.constantFrom(
    "<launch/>",
    "loose words",
    '<rest now="true"/>',
    "<message></message>",
    "<message><b>Hi</b></message>",
    '<hook in="soon" reason="x"/>',
    '<hook at="25:00" reason="x"/>',
    '<hook at="08:00" days="someday" reason="x"/>',
    '<hook in="0m" reason="x"/>',
    '<cancel plan="0"/>',
    "<reflect>",
  );
  await fc.assert(
    fc.property(fc.array(act, { maxLength: 4 }), faults, fc.nat(), (acts, fault, place) => {
      const parts = acts.map(([xml]) => xml).toSpliced(place % (acts.length + 1), 0, fault);
      expect(parse(`<life-turn>${parts.join("")}</life-turn>`, [place])).toMatchObject([
        { type: "rejected" },
      ]);
    }),
    { seed },
  );
});

test("every action's example is one that the parser takes", () => {
  const offer = { situation: { now: new Date(), zone: "UTC", life: { scope: "world" } } };
  for (const { name, example } of lifeActions) {
    const written = example(offer).replace('at="…"', 'at="08:00"');
    expect(parse(`<life-turn>${written}</life-turn>`, [])).toMatchObject([{ acts: [{ action: name }] }]);
  }
});

test("whatever is tried on a hook, one that has ended stays so, and it completes only from running", async () => {
  const moves = Object.keys(hookMoves) as HookMove[];
  const reached = new Set();
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...moves)), (tried) => {
      let state = "pending";
      for (const { from, to } of tried.map((move) => hookMoves[move])) {
        if (!from.includes(state)) continue;
        expect(openHookStates).toContain(state);
        if (to === "completed") expect(state).toBe("running");
        state = to;
        reached.add(to);
      }
    }),
    { seed },
  );
  expect(reached).toEqual(new Set(hookStates));
  for (const move of Object.values(hookEndings)) expect(openHookStates).not.toContain(hookMoves[move].to);
});
