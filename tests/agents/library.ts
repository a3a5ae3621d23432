import { randomUUID } from "node:crypto";
import sharp from "sharp";
import type { ApiCaller } from "#api";
import type { SoulInput } from "#contracts/soul.ts";

export const locale = "en";

/** A new agent, driven as its editor would drive it. */
export async function createAgent(api: ApiCaller, soul: SoulInput = { name: "Wren" }) {
  const { id: agentId, handle } = await api.agents.create({ id: randomUUID(), soul });
  const read = () => api.agents.read({ handle, locale });
  /** Opens the editor now, and returns what saves it later. */
  async function open() {
    const { soul, version } = await read();
    return (changes: Partial<SoulInput>) =>
      api.agents.revise({ agentId, baseVersion: version, soul: { ...soul, ...changes } });
  }
  return {
    agentId,
    handle,
    read,
    open,
    revise: async (changes: Partial<SoulInput>) => (await open())(changes),
  };
}

export const plainPicture = (background: string, width = 600, height = 900) =>
  sharp({ create: { width, height, channels: 3, background } });
