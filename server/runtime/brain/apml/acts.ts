import { XmlElement, XmlText } from "@rgrove/parse-xml";
import type * as z from "zod";

/** An action as a model writes it: an element whose attributes, and whose text, are the fields of its input. */
export interface Element {
  name: string;
  element: string;
  input: z.ZodType<object>;
}

export interface ActEvent {
  type: "act";
  action: string;
  input: object;
}

export interface Rejection {
  type: "rejected";
  reason: string;
  /** Set when what was lost set or changed a hook, which the prose may have promised. */
  heldHook?: true;
}

export function readAct(known: Element[], element: unknown, fields: object): ActEvent | Rejection {
  const declared = known.find((each) => each.element === element);
  if (!declared) return { type: "rejected", reason: "unknown element" };
  const { data: input } = declared.input.safeParse(fields);
  return input
    ? { type: "act", action: declared.name, input }
    : { type: "rejected", reason: `unknown or missing ${declared.element} value` };
}

export function readActElement(known: Element[], node: XmlElement["children"][number]): ActEvent | Rejection {
  if (!(node instanceof XmlElement)) return { type: "rejected", reason: "text outside an element" };
  if (!node.children.every((child) => child instanceof XmlText) || "text" in node.attributes) {
    return { type: "rejected", reason: "unknown element" };
  }
  return readAct(known, node.name, { ...node.attributes, ...(node.text.trim() && { text: node.text }) });
}
