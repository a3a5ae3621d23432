import { isGrounded } from "#cognition";
import type { Route, Turn } from "../models/model-call.ts";
import { disarmApml, readProposal, type SidecarEvent } from "./apml/sidecar.ts";
import { askJson } from "./ask-json.ts";
import { objectOf } from "./loose-json.ts";
import type { BrainDeps } from "./think.ts";

/** The message that a reply answered, and who said it to whom. */
export interface Heard {
  text: string;
  names: { user: string; agent: string };
}

const jsonSchema = objectOf({ fact: { type: "string", maxLength: 200 } });
const sentences = new Intl.Segmenter("und", { granularity: "sentence" });
const mostCharacters = 2000;
const groundedShare = 0.75;

// A small model answers in the language of its last example, whatever it is told.
const examplesFor = (user: string, text: string): [message: string, fact: string][] =>
  /\p{sc=Han}/u.test(text)
    ? [
        ["哈哈，真有意思。", ""],
        ["我对花生过敏，所以不能吃这个。", `${user}对花生过敏。`],
        ["晚上好！", ""],
        ["今天好累。我在乐队里拉大提琴。", `${user}在乐队里拉大提琴。`],
      ]
    : [
        ["Ha, that's funny.", ""],
        ["My favourite colour is green.", `${user}'s favourite colour is green.`],
        ["Good evening!", ""],
        ["Long day. I play the cello in a quartet.", `${user} plays the cello in a quartet.`],
      ];

/**
 * The sidecar's memory by a call of its own. A small model finds a fact best in one message, shown alone and without
 * its questions, which it would answer. What the message does not bear out is dropped.
 */
export async function askFact(
  deps: BrainDeps,
  route: Route,
  heard: Heard,
  signal: AbortSignal,
): Promise<SidecarEvent[]> {
  const { user, agent } = heard.names;
  const text = Array.from(sentences.segment(heard.text.slice(0, mostCharacters)), ({ segment }) => segment)
    .filter((sentence) => !/[?？]/.test(sentence))
    .join("");
  if (!text) return [];
  const said = (message: string): Turn => ({ speaker: "user", text: disarmApml(`${user}: ${message}`) });
  const examples = examplesFor(user, text).flatMap(([message, fact]): Turn[] => [
    said(message),
    { speaker: "agent", text: JSON.stringify({ fact }) },
  ]);
  const system = `Write down the lasting fact that a message tells about ${user}, as JSON, in the message's language. If it tells none, the fact is "".`;
  const prompt = { system, turns: [...examples, said(text)] };
  const answer = await askJson(deps, route, { prompt, signal, jsonSchema, background: true });
  const event = readProposal({ bank: "AGENT_CORE", text: answer?.fact });
  return event.type === "memory" && isGrounded(event.proposal.text, [{ text }], [user, agent], groundedShare)
    ? [event]
    : [];
}
