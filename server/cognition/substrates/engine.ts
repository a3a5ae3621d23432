import type { EngineChange, EngineStatus, HindsightAddress, RecallStatus } from "#contracts/memory-engine.ts";
import type { Platform } from "#platform";
import { openBuiltInSubstrate } from "./built-in/index.ts";
import { catchUpTogether } from "./catch-up-together.ts";
import { abandonLeftover, configureEngine, readEmbedderId } from "./engine-settings.ts";
import { openHindsightSubstrate, testAddress } from "./hindsight/index.ts";
import { recallStatusOf } from "./recall-status.ts";
import type { Substrate } from "./substrate.ts";

export interface Engine extends Substrate {
  /** The same in every process. Only `forMembers` may be shown to anyone but an admin. */
  status(): Promise<EngineStatus>;
  /** For a screen that asks on every turn. */
  recallStatus(): Promise<RecallStatus>;
  /** Holds in every process from its next question on. */
  configure(adminId: string, change: EngineChange): Promise<void>;
  testHindsight(address: HindsightAddress): Promise<{ version: string }>;
  abandonLeftover(adminId: string, id: string): Promise<void>;
}

/** Ranks with the substrate that the admin chose. The built-in one always keeps up, so that it can stand in. */
export function openEngine(platform: Platform): Engine {
  const builtIn = openBuiltInSubstrate(platform);
  const hindsight = openHindsightSubstrate(platform, builtIn.modelInUse);
  return {
    rank: async (question) => (await hindsight.rank(question)) ?? builtIn.rank(question),
    warm: builtIn.warm,
    catchUp: (signal) => catchUpTogether(platform.clock, [builtIn, hindsight], signal),
    async status() {
      const [embedder, embedderId, rest] = await Promise.all([
        builtIn.status(),
        readEmbedderId(platform),
        hindsight.status(),
      ]);
      return { ...rest, embedder, embedderId, forMembers: recallStatusOf(embedder, rest.hindsight) };
    },
    async recallStatus() {
      const [keepingUp, { hindsight: health }] = await Promise.all([
        builtIn.isKeepingUp(),
        hindsight.status(),
      ]);
      return keepingUp && !health
        ? { recall: "full", progress: null }
        : recallStatusOf(await builtIn.status(), health);
    },
    configure: (adminId, change) => configureEngine(platform, adminId, change),
    testHindsight: async (address) => ({ version: (await testAddress(platform, address)).version }),
    abandonLeftover: (adminId, id) => abandonLeftover(platform, adminId, id),
    async close() {
      await Promise.all([builtIn.close(), hindsight.close()]);
    },
  };
}
