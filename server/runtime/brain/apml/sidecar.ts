import { parseXml, XmlElement, XmlText } from "@rgrove/parse-xml";
import {
  attentions,
  emotions,
  type Presentation,
  postures,
  presentationSchema,
  restingPresentation,
} from "#contracts/presentation.ts";

export const apmlRoots = ["chat-track-sidecar", "life-turn", "canonical-review"];
export const statusAttributes = Object.keys(restingPresentation);

export type SidecarEvent = { type: "status"; status: Presentation } | { type: "rejected"; reason: string };

export const sidecarInstructions = `After the reply, on a new line, add this sidecar. It is removed before anyone reads the reply, so never mention it:
<chat-track-sidecar><status emotion="joy" posture="engage" attention="user"/></chat-track-sidecar>
Choose each value to fit the reply. emotion: ${emotions.join(", ")}. posture: ${postures.join(", ")}. attention: ${attentions.join(", ")}.`;

const rejected = (reason: string): SidecarEvent => ({ type: "rejected", reason });

/** Reads one whole root. Anything unknown in it rejects all of it. */
export function readSidecar(xml: string): SidecarEvent {
  let root: XmlElement | null;
  try {
    root = parseXml(xml).root;
  } catch {
    return rejected("not well-formed");
  }
  if (root?.name !== "chat-track-sidecar") return rejected("not a root of the Chat track");
  if (Object.keys(root.attributes).length > 0) return rejected("unknown attribute on the root");
  const [status, ...others] = root.children.filter((node) => !(node instanceof XmlText) || node.text.trim());
  if (!(status instanceof XmlElement) || status.name !== "status" || others.length > 0) {
    return rejected("expected exactly one status element");
  }
  if (status.children.length > 0) return rejected("status takes no content");
  return readStatus({ ...restingPresentation, emotion: undefined, ...status.attributes });
}

export function readStatus(fields: unknown): SidecarEvent {
  const parsed = presentationSchema.safeParse(fields);
  return parsed.success
    ? { type: "status", status: parsed.data }
    : rejected("unknown or missing status value");
}

const markup = new RegExp(
  `<(?=/?(${apmlRoots.join("|")}|think>|status (${statusAttributes.join("|")})=))`,
  "gi",
);

/** Keeps markup that a person typed from reading as markup, to the model and in anything that it quotes back. */
export function disarmApml(text: string): string {
  return text.replace(markup, "‹");
}
