import * as fc from "fast-check";
import { expect, test } from "vitest";
import { soulSchema } from "#contracts/soul.ts";
import { expandMacros } from "../../server/runtime/macros/expand-macros.ts";
import { macroContext } from "../../server/runtime/macros/macro-context.ts";

const scene = {
  account: { name: "Ilo", timeZone: "Asia/Seoul" },
  soul: soulSchema.parse({ name: "Wren", description: "{{char}} bakes. {{description}}" }),
  now: new Date("2027-01-05T22:10:00Z"),
  lastWroteAt: new Date("2027-01-02T22:00:00Z"),
  pickSeed: "chat",
  drawSeed: "turn",
};
const expand = (text: string, changes = {}) => expandMacros(text, macroContext({ ...scene, ...changes }));
const overSeeds = (text: string, seed: string) =>
  new Set(Array.from({ length: 200 }, (_, index) => expand(text, { [seed]: String(index) })));

test.each([
  ['{{char}} owes {{user}} <b>$$5</b> & "$&"', 'Wren owes Ilo <b>$$5</b> & "$&"'],
  ["{{CHAR}} <BOT> <char> {{ User }} <USER>", "Wren Wren Wren Ilo Ilo"],
  [
    "{{time}}|{{date}}|{{weekday}}|{{isotime}}|{{isodate}}",
    "7:10 AM|January 6, 2027|Wednesday|07:10|2027-01-06",
  ],
  ["{{time_UTC+2}}|{{time_UTC-5}}|{{datetimeformat Do MMM [at] H}}", "12:10 AM|5:10 PM|6th Jan at 7"],
  ["{{idle_duration}}", "3 days"],
  ["a{{// note}}b{{comment: c}}{{hidden_key:d}}", "ab"],
  ["a\n\n{{trim}}\nb{{newline}}c", "ab\nc"],
  ["{{random::{{user}}::{{user}}}}", "Ilo"],
  ["{{{char}}}", "{Wren}"],
  [
    "{{getvar::{{user}}}} {{charm}} {{constructor}} {{open",
    "{{getvar::Ilo}} {{charm}} {{constructor}} {{open",
  ],
  ["{{description}}", "Wren bakes. {{description}}"],
  ["[{{roll:0}}{{roll:x}}{{roll:9999d6}}]", "[]"],
])("%j", (text, expanded) => {
  expect(expand(text)).toBe(expanded);
});

test("a nickname and a persona take the place of the names, and stay text", () => {
  const soul = soulSchema.parse({ name: "Wren of the Reeds", nickname: "$& {{user}}" });
  const persona = { name: "<BOT>", description: "" };
  expect(expand("{{char}}/{{user}}", { soul, persona })).toBe("$& {{user}}/<BOT>");
});

test.each([
  ["{{random:a, b\\,c}}", ["a", "b,c"]],
  ["{{random::a,b::c}}", ["a,b", "c"]],
  ["{{roll:3}}", ["1", "2", "3"]],
  ["{{roll:d2}}", ["1", "2"]],
  ["{{roll 2d2+3}}", ["5", "6", "7"]],
  ["{{roll::1d2-1}}", ["0", "1"]],
])("%s is drawn afresh each turn", (text, outcomes) => {
  expect(overSeeds(text, "drawSeed")).toEqual(new Set(outcomes));
});

test("a pick holds within a conversation, and differs between conversations", () => {
  expect(overSeeds("{{pick::a::b}}", "drawSeed").size).toBe(1);
  expect(overSeeds("{{pick::a::b}}", "pickSeed")).toEqual(new Set(["a", "b"]));
});

test("text with no known macro comes back unchanged, however its braces fall", async () => {
  const piece = fc.constantFrom("{{", "}}", "{", "}", "x", "::", " ", "\n", "$&", "<", "雪");
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: "max" }), (pieces) => {
      expect(expand(pieces.join(""))).toBe(pieces.join(""));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a card cannot multiply a long field without end", () => {
  const soul = soulSchema.parse({ name: "Wren", description: "x".repeat(100_000) });
  expect(() => expand("{{description}}".repeat(5000), { soul })).toThrow(/too much text/);
});
