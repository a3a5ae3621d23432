import { XmlElement } from "@rgrove/parse-xml";
import * as z from "zod";
import { textSchema } from "#contracts/text.ts";
import { objectOf } from "../loose-json.ts";
import { type ActEvent, type Element, type Rejection, readAct, readActElement } from "./acts.ts";
import { parseRoot } from "./parse-root.ts";

export type LifeTurnEvent = { type: "life-turn"; why: string; acts: ActEvent[] } | Rejection;

export const mostActs = 5;

const whySchema = textSchema.trim().overwrite((why) => why.slice(0, 500).toWellFormed());

function turnOf(why: string, read: (ActEvent | Rejection)[]): LifeTurnEvent {
  const acts = read.filter((event) => event.type === "act");
  if (acts.length > mostActs) return { type: "rejected", reason: "too many acts" };
  return (
    read.find((event) => event.type === "rejected") ?? { type: "life-turn", why: whySchema.parse(why), acts }
  );
}

/** Reads one whole `<life-turn>`. Anything unknown in it rejects all of it. */
export function readLifeTurn(known: Element[], xml: string): LifeTurnEvent {
  const content = parseRoot(xml, "life-turn", "not a life turn");
  if (typeof content === "string") return { type: "rejected", reason: content };
  const why = content.find((node): node is XmlElement => node instanceof XmlElement && node.name === "why");
  return turnOf(
    why?.text ?? "",
    content.filter((node) => node !== why).map((node) => readActElement(known, node)),
  );
}

const answerSchema = z.strictObject({ why: z.string(), act: z.looseObject({ do: z.string() }) });

/** The same as JSON with one act, from a model that is held to a schema. */
export function readLifeTurnJson(known: Element[], answer: string): LifeTurnEvent {
  try {
    const { why, act } = answerSchema.parse(JSON.parse(answer));
    const { do: element, ...fields } = act;
    return turnOf(why, [readAct(known, element, fields)]);
  } catch {
    return { type: "rejected", reason: "not JSON" };
  }
}

export function lifeTurnJsonSchema(offered: { element: string; fields: Record<string, object> }[]): object {
  const acts = offered.map(({ element, fields }) =>
    objectOf({ do: { type: "string", enum: [element] }, ...fields }),
  );
  return objectOf({ why: { type: "string", maxLength: 160 }, act: { anyOf: acts } });
}
