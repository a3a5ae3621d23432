import { mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import { expect, vi } from "vitest";
import type { Endpoint } from "../../../server/cognition/substrates/hindsight/client.ts";
import { openHindsightSubstrate } from "../../../server/cognition/substrates/hindsight/index.ts";
import { endpointOf, readServers } from "../../../server/cognition/substrates/hindsight/servers.ts";
import {
  installDirIn,
  installHindsight,
} from "../../../server/cognition/substrates/hindsight/supervised/install.ts";
import type { Subject } from "../../substrates/support/contract.ts";
import type { Instance } from "../../support/instance.ts";
import { cacheDir } from "./real-files.ts";

/** Hindsight, installed by the product's own installer on first use. */
export async function cachedHindsight(): Promise<string> {
  const installDir = installDirIn(cacheDir);
  await installHindsight(installDir, new AbortController().signal);
  return installDir;
}

export async function linkHindsightInto(dataDir: string): Promise<void> {
  await mkdir(path.dirname(installDirIn(dataDir)), { recursive: true });
  await symlink(await cachedHindsight(), installDirIn(dataDir), "junction");
}

export const patiently = <Value>(check: () => Value) =>
  vi.waitFor(check, { timeout: 300_000, interval: 100 });

export const untilHindsightIs = ({ wayfolk }: Instance, state: string) =>
  patiently(async () => expect((await wayfolk.cognition.engine.status()).hindsight).toMatchObject({ state }));

export async function chosenEndpointOf({ wayfolk: { platform } }: Instance): Promise<Endpoint> {
  const server = (await readServers(platform)).find(({ chosen }) => chosen);
  if (!server) throw new Error("No Hindsight is chosen.");
  return endpointOf(platform, server);
}

/** Looks into a Hindsight as its own operator would. */
export function inspect({ url, key }: Endpoint) {
  const request = (path: string, method = "GET") =>
    fetch(`${url}/v1/default/banks${path}`, { method, headers: { authorization: `Bearer ${key}` } });

  async function banks(): Promise<string[]> {
    const { banks } = await (await request("?limit=1000")).json();
    return banks.map(({ bank_id }: { bank_id: string }) => bank_id);
  }

  /** The record's words in every bank that holds it. */
  async function copiesOf(id: string): Promise<string[]> {
    const answers = await Promise.all((await banks()).map((bank) => request(`/${bank}/documents/${id}`)));
    expect(answers.filter(({ status }) => status !== 200 && status !== 404)).toEqual([]);
    return Promise.all(
      answers.filter(({ ok }) => ok).map(async (answer) => (await answer.json()).original_text),
    );
  }

  return { banks, copiesOf, deleteBank: (bank: string) => request(`/${bank}`, "DELETE") };
}

/** Hindsight alone, as a web process reaches it, with nothing to stand in for it. */
export function hindsightOf(instance: Instance): Subject {
  const substrate = openHindsightSubstrate(instance.wayfolk.platform, async () => undefined);
  return {
    instance,
    async rank(question) {
      const ids = await substrate.rank(question);
      if (!ids)
        throw new Error(`Hindsight did not answer: ${JSON.stringify((await substrate.status()).hindsight)}`);
      return ids;
    },
    hasCopy: async (id) => (await inspect(await chosenEndpointOf(instance)).copiesOf(id)).length > 0,
  };
}
