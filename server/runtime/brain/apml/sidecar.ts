import { XmlElement, XmlText } from "@rgrove/parse-xml";
import * as z from "zod";
import { memoryBanks } from "#contracts/memory.ts";
import { factSchema } from "#contracts/memory-requests.ts";
import {
  attentions,
  emotions,
  type Presentation,
  postures,
  presentationSchema,
  restingPresentation,
} from "#contracts/presentation.ts";
import { type ActEvent, type Rejection, readActElement } from "./acts.ts";
import { hookElements, triggerInstructions } from "./hook-elements.ts";
import { parseRoot } from "./parse-root.ts";

export const apmlRoots = ["chat-track-sidecar", "life-turn", "canonical-review"];
export const statusAttributes = Object.keys(restingPresentation);

export const proposalSchema = z.strictObject({
  bank: z.enum(memoryBanks).default("AGENT_DYADIC"),
  kind: z.enum(["semantic", "observational"]).default("semantic"),
  text: factSchema,
});
export type MemoryProposal = z.infer<typeof proposalSchema>;
export const mostProposals = 5;

export type SidecarEvent =
  | { type: "status"; status: Presentation }
  | { type: "memory"; proposal: MemoryProposal }
  | ActEvent
  | Rejection;

export const sidecarInstructions = `After the reply, on a new line, add this sidecar. It is removed before anyone reads the reply, so never mention it:
<chat-track-sidecar><status emotion="joy" posture="engage" attention="user"/></chat-track-sidecar>
Choose each value to fit the reply. emotion: ${emotions.join(", ")}. posture: ${postures.join(", ")}. attention: ${attentions.join(", ")}.`;

export const memoryInstructions = `When you have just learnt something that will still matter next month, add it after the status, as one short sentence that uses names:
<memory bank="AGENT_CORE">…</memory>
bank: AGENT_CORE for who someone is, AGENT_DYADIC for things between the two of you, WORLD_SHARED for news that everyone in your world should hear. Most replies add none.`;

export const hookInstructions = `You can write first only by a plan. When you promise to get back to someone, or should, add one after the status, in their local time:
<hook at="YYYY-MM-DDT08:00" reason="what you will write about"/>
${triggerInstructions} Add asked="true" if they asked for that very time. To change a listed plan: <move plan="1" at="…"/> or <cancel plan="1"/>. Most replies add none.`;

export const mostHookActs = 3;

const rejected = (reason: string): SidecarEvent => ({ type: "rejected", reason });

/** Reads one whole root. Anything unknown in it rejects all of it. */
export function readSidecar(xml: string): SidecarEvent[] {
  const content = parseRoot(xml, "chat-track-sidecar", "not a root of the Chat track");
  if (typeof content === "string") return [rejected(content)];
  const events = content.map(readElement);
  const count = (type: SidecarEvent["type"]) => events.filter((event) => event.type === type).length;
  if (events.length === 0 || count("status") > 1) return [rejected("expected one status element")];
  if (count("memory") > mostProposals) return [rejected("too many memories")];
  if (count("act") > mostHookActs) return [rejected("too many hooks")];
  const fault = events.find((event) => event.type === "rejected");
  return fault ? [fault] : events;
}

function readElement(node: XmlElement["children"][number]): SidecarEvent {
  if (!(node instanceof XmlElement)) return rejected("text outside an element");
  const { name, attributes, children } = node;
  if (name === "memory" && children.every((child) => child instanceof XmlText) && !("text" in attributes)) {
    return readProposal({ ...attributes, text: node.text });
  }
  if (name !== "status") return readActElement(hookElements, node);
  if (children.length > 0) return rejected("status takes no content");
  return readStatus({ ...restingPresentation, emotion: undefined, ...attributes });
}

export function readProposal(fields: unknown): SidecarEvent {
  const parsed = proposalSchema.safeParse(fields);
  return parsed.success
    ? { type: "memory", proposal: parsed.data }
    : rejected("unknown or missing memory value");
}

export function readStatus(fields: unknown): SidecarEvent {
  const parsed = presentationSchema.safeParse(fields);
  return parsed.success
    ? { type: "status", status: parsed.data }
    : rejected("unknown or missing status value");
}

const markup = new RegExp(
  `<(?=/?(${apmlRoots.join("|")}|think>|memory bank=|hook (at|in|idle|after|reason)=|status (${statusAttributes.join("|")})=))`,
  "gi",
);

/** Keeps markup that a person typed from reading as markup, to the model and in anything that it quotes back. */
export function disarmApml(text: string): string {
  return text.replace(markup, "‹");
}
