// An agent's `portrait` is the address of a drawing, or `upload:` and the blobs of a picture and its thumbnails.
import type { AgentView } from "#contracts/agent-view.ts";

export interface Upload {
  original: string;
  portrait: string;
  poster: string;
}

const drawnPath = "/api/portraits/drawn/";

export const drawnPortrait = (seed: string) => drawnPath + seed;

export function seedOf(source: string): string | undefined {
  return source.startsWith(drawnPath) ? source.slice(drawnPath.length) : undefined;
}

export const uploadedPortrait = ({ original, portrait, poster }: Upload) =>
  `upload:${original}:${portrait}:${poster}`;

export function uploadOf(source: string): Upload | undefined {
  const [kind, original = "", portrait = "", poster = ""] = source.split(":");
  return kind === "upload" ? { original, portrait, poster } : undefined;
}

export function addressesOf(agent: { id: string; portrait: string }): Pick<AgentView, "portrait" | "poster"> {
  const upload = uploadOf(agent.portrait);
  const addressOf = (size: keyof Upload) =>
    upload ? `/api/portraits/${agent.id}/${upload[size]}` : agent.portrait;
  return { portrait: addressOf("portrait"), poster: addressOf("poster") };
}
