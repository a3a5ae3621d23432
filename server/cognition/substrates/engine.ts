import { embeddingModels } from "#contracts/embedder.ts";
import type { EngineStatus } from "#contracts/memory-engine.ts";
import type { Platform } from "#platform";
import { openBuiltInSubstrate } from "./built-in/index.ts";
import { recallStatusOf } from "./recall-status.ts";
import type { Substrate } from "./substrate.ts";

export interface Engine extends Substrate {
  /** The same in every process. Only `forMembers` may be shown to anyone but an admin. */
  status(): Promise<EngineStatus>;
}

export function openEngine(platform: Platform): Engine {
  const builtIn = openBuiltInSubstrate(platform);
  return {
    ...builtIn,
    async status() {
      const embedder = await builtIn.status();
      return {
        forMembers: recallStatusOf(embedder, null),
        substrate: { kind: "builtIn" },
        embedderId: embeddingModels[0].id,
        embedder,
        hindsight: null,
        leftovers: [],
      };
    },
  };
}
