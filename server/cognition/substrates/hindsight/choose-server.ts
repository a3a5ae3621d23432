import { randomBytes } from "node:crypto";
import { WayfolkError } from "#contracts/errors.ts";
import type { HindsightAddress, SubstrateChoice } from "#contracts/memory-engine.ts";
import { because } from "#contracts/reasons.ts";
import type { Platform, Transaction } from "#platform";
import { bankPrefixOf } from "./banks.ts";
import { connect, type Endpoint } from "./client.ts";
import { endpointOf, noFailure, readServers } from "./servers.ts";

const testPatienceMs = 10_000;

export type CheckedChoice = { kind: "builtIn" | "supervised" } | ({ kind: "remote" } & Endpoint);

/** Tries an address with its key, and sends it nobody's words. */
export async function testAddress(platform: Platform, address: HindsightAddress) {
  const endpoint = await resolveAddress(platform, address);
  const client = connect(endpoint, testPatienceMs);
  const version = await client.version();
  // The version is told to anyone, whereas this needs the key and the database.
  await client.listBanks(bankPrefixOf("test"));
  return { endpoint, version };
}

/** An address is taken only once it has answered, so that a mistyped one is never sent a record. */
export async function checkChoice(platform: Platform, choice: SubstrateChoice): Promise<CheckedChoice> {
  if (choice.kind === "supervised" && platform.config.embedder === "none") {
    throw new WayfolkError("BAD_INPUT", because("hindsightNeedsModel"));
  }
  if (choice.kind !== "remote") return choice;
  return { kind: "remote", ...(await testAddress(platform, choice)).endpoint };
}

/** Returns the id of the server to choose. One that was left is never taken again: it may be half deleted. */
export async function serverFor(
  { secrets }: Platform,
  tx: Transaction,
  chosenId: string | null,
  choice: CheckedChoice,
): Promise<string | null> {
  if (choice.kind === "builtIn") return null;
  const chosen = chosenId ? await tx.hindsightServer.findUnique({ where: { id: chosenId } }) : null;
  const id = randomBytes(6).toString("hex");
  if (choice.kind !== "remote") {
    return (chosen?.supervised ? chosen : await tx.hindsightServer.create({ data: { id, supervised: true } }))
      .id;
  }
  const { url, key } = choice;
  const sealedKey = key ? secrets.seal(key) : null;
  // A leftover at this address needs the new key too, for its banks to be deleted.
  await tx.hindsightServer.updateMany({
    where: { url, supervised: false },
    data: { sealedKey, ...noFailure },
  });
  if (chosen?.url === url && !chosen.supervised) return chosen.id;
  await tx.hindsightServer.create({ data: { id, supervised: false, url, sealedKey } });
  return id;
}

async function resolveAddress(platform: Platform, { url: typed, key }: HindsightAddress): Promise<Endpoint> {
  const parsed = URL.parse(typed);
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password || parsed.search) {
    throw new WayfolkError("BAD_INPUT", because("badHindsightAddress"));
  }
  // A header cannot carry anything else.
  if (key && /[^ -~]/.test(key)) throw new WayfolkError("HINDSIGHT_KEY_REJECTED");
  const url = parsed.origin + parsed.pathname.replace(/(\/v1(\/default)?)?\/*$/, "");
  if (key !== undefined) return { url, key };
  const known = (await readServers(platform)).find((server) => server.url === url && !server.supervised);
  return known ? endpointOf(platform, known) : { url, key };
}
