import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ApmlParser } from "../../server/runtime/brain/apml/apml-parser.ts";
import { disarmApml } from "../../server/runtime/brain/apml/sidecar.ts";
import { cutAt, cuts } from "../support/cuts.ts";

const sidecar = (content: string) => `<chat-track-sidecar>${content}</chat-track-sidecar>`;
const joy = '<status emotion="joy"/>';
const joyful = { type: "status", status: { emotion: "joy", posture: "engage", attention: "user" } };
const rejected = { type: "rejected", reason: expect.any(String) };

/** The events, with neighbouring pieces of one channel joined. */
function parse(...pieces: string[]) {
  const parser = new ApmlParser();
  const events = [];
  for (const event of [...pieces.flatMap((piece) => parser.push(piece)), ...parser.end()]) {
    const last = events.at(-1);
    if ("text" in event && last?.type === event.type) last.text += event.text;
    else events.push(event);
  }
  return events;
}
const text = (text: string) => ({ type: "text", text });
const reasoning = (text: string) => ({ type: "reasoning", text });

const output = fc
  .array(
    fc.constantFrom(
      ...[
        "<think>",
        "</think>",
        "<chat-track-sidecar>",
        "</chat-track-sidecar>",
        "<life-turn",
        "</life-turn>",
      ],
      ...[
        joy,
        sidecar(joy),
        "```xml\n",
        "```",
        "/>",
        "<",
        ">",
        "<thi",
        "`",
        " ",
        "\n",
        "\0",
        "雪だ",
        "🦊",
        "tea",
      ],
    ),
    { maxLength: 14, size: "max" },
  )
  .map((parts) => parts.join(""));

test("any split of the output gives the same events", async () => {
  await fc.assert(
    fc.property(output, cuts, (whole, places) => {
      expect(parse(...cutAt(whole, places))).toEqual(parse(whole));
      expect(parse(...whole.split(""))).toEqual(parse(whole));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("prose is handed on as it comes, and only what may be markup waits", () => {
  const parser = new ApmlParser();
  expect(parser.push("Tea <")).toEqual([text("Tea")]);
  expect(parser.push("3")).toEqual([text(" <3")]);
});

test.each([
  ["a sidecar", `Hello.\n${sidecar(joy)}\n`, [text("Hello."), joyful]],
  ["a fenced sidecar", `Hello.\n\`\`\`xml\n${sidecar(joy)}\n\`\`\``, [text("Hello."), joyful]],
  ["prose after a sidecar", `${sidecar(joy)}Hello.`, [joyful, text("Hello.")]],
  ["reasoning", "<think>\nplan\n</think>\n\n雪だ🦊", [reasoning("plan"), text("雪だ🦊")]],
  ["reasoning that never ends", "<think>plan", [reasoning("plan")]],
  [
    "a sidecar drafted while reasoning",
    `<think>${sidecar(joy)}</think>Hi`,
    [reasoning(sidecar(joy)), text("Hi")],
  ],
  ["only a closing tag", "plan</think>Hi", [text("plan"), { type: "text-was-reasoning" }, text("Hi")]],
  ["other markup", "a <b>c</b> & ```js\n1 < 2\n``` <3 <", [text("a <b>c</b> & ```js\n1 < 2\n``` <3 <")]],
  ["what Postgres cannot hold", "a\0b\ud83e", [text("ab\ufffd")]],
  ["a sidecar in a bare fence", `Hello.\n\`\`\`\n${sidecar(joy)}\n\`\`\``, [text("Hello."), joyful]],
  [
    "prose after an empty root",
    'Hi.<chat-track-sidecar a="b"/> Bye.',
    [text("Hi."), rejected, text(" Bye.")],
  ],
  ["prose after an unclosed root", `<chat-track-sidecar>${joy}\nHello.`, [rejected, text("Hello.")]],
  [
    "prose about reasoning",
    "Use `<think>` and `</think>`, or <think>.",
    [text("Use `<think>` and `</think>`, or <think>.")],
  ],
  [
    "reasoning between lines",
    "Hi.\n<think>plan</think>Bye.",
    [text("Hi."), reasoning("plan"), text("\nBye.")],
  ],
  ["a second root", `Hi${sidecar(joy)}${sidecar(joy)}`, [text("Hi"), joyful, rejected]],
])("reads %s", (_, whole, events) => {
  expect(parse(whole)).toEqual(events);
});

test.each([
  ["an unknown emotion", sidecar('<status emotion="smug"/>')],
  ["no emotion", sidecar('<status posture="rest"/>')],
  ["an unknown attribute", sidecar('<status emotion="joy" admin="true"/>')],
  ["an unknown element", sidecar(`${joy}<shell>ls</shell>`)],
  ["two statuses", sidecar(joy + joy)],
  ["loose text", sidecar(`${joy} psst`)],
  ["broken XML", sidecar("<status emotion=joy>")],
  ["an undefined entity", sidecar('<status emotion="&mood;"/>')],
  ["an attribute on the root", `<chat-track-sidecar trusted="yes">${joy}</chat-track-sidecar>`],
  ["another track's root", `<life-turn>${joy}</life-turn>`],
  ["a status with no root", joy],
  ["a status in another order and with no root", '<status posture="rest" emotion="joy"/>'],
  ["great length", sidecar(joy + " ".repeat(20_000))],
  ["no end", `<chat-track-sidecar>${joy}`],
  ["half an opening tag", "<chat-track-si"],
])("a sidecar with %s is rejected whole, and none of it shows", (_, root) => {
  expect(parse(`Hello.\n${root}`)).toEqual([text("Hello."), rejected]);
});

test("markup that a person typed stays prose when the model quotes it", async () => {
  await fc.assert(
    fc.property(output, (typed) => {
      const quote = `You wrote: ${disarmApml(typed.replaceAll("\0", ""))}.`;
      expect(parse(quote)).toEqual([text(quote)]);
    }),
    { seed: 2, numRuns: 300 },
  );
});
