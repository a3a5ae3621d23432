import type { Platform } from "#platform";
import type { Question, Substrate } from "../substrate.ts";
import { connect } from "./client.ts";
import { rankWithHindsight } from "./rank.ts";
import { endpointOf, noteFailure, readServers } from "./servers.ts";
import { type HindsightStatus, readStatus } from "./status.ts";
import { type FindModel, openTending } from "./tend-servers.ts";

export { checkChoice, serverFor, testAddress } from "./choose-server.ts";

/** The longest that a reply waits for Hindsight. */
const recallPatienceMs = 2000;

export interface HindsightSubstrate extends Pick<Substrate, "catchUp" | "close"> {
  /** Returns nothing when Hindsight is not chosen, is out of service, or lacks a record that could be the answer. */
  rank(question: Question): Promise<string[] | undefined>;
  status(): Promise<HindsightStatus>;
}

export function openHindsightSubstrate(platform: Platform, findModel: FindModel): HindsightSubstrate {
  const tending = openTending(platform, findModel);
  const closing = new AbortController();
  let pass: Promise<void> | undefined;

  return {
    async rank(question) {
      const server = (await readServers(platform)).find(({ chosen }) => chosen);
      if (server?.phase !== "running" || server.failure) return undefined;
      try {
        const client = connect(endpointOf(platform, server), recallPatienceMs);
        return await rankWithHindsight(platform, client, server.id, question);
      } catch (error) {
        await noteFailure(platform, server, error);
        return undefined;
      }
    },
    async catchUp(signal) {
      if (closing.signal.aborted) return;
      pass ??= tending.tend(AbortSignal.any([signal, closing.signal])).finally(() => {
        pass = undefined;
      });
      await pass;
    },
    status: () => readStatus(platform),
    async close() {
      closing.abort();
      await Promise.allSettled([pass]);
      await tending.stop();
    },
  };
}
