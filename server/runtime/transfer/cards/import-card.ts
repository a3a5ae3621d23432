import PQueue from "p-queue";
import { v5 as idFrom } from "uuid";
import type { Account } from "#contracts/account.ts";
import { type Failure, toFailure } from "#contracts/errors.ts";
import type { Soul } from "#contracts/soul.ts";
import type { ImportedItem } from "#contracts/transfer.ts";
import { type AgentSnapshot, hashJson, inAccount, recordAudit } from "#platform";
import { createInHub } from "../../agents/add-agent.ts";
import { checkSoul } from "../../agents/check-soul.ts";
import { drawnPortrait } from "../../agents/portraits/portrait-source.ts";
import { storePortrait } from "../../agents/portraits/store-portrait.ts";
import type { RuntimeDeps } from "../../deps.ts";
import { readLorebook } from "../../lore/lorebook-store.ts";
import type { Book } from "../lorebooks/book-source.ts";
import { findNamedBook } from "../lorebooks/find-named-book.ts";
import { warnOfSlowKeys } from "../lorebooks/import-lorebook.ts";
import type { CardImport } from "../read-library-file.ts";
import { gatherCard } from "./export-agent.ts";
import { stageCard, unstageCard } from "./stage-card.ts";

/**
 * No transaction spans Realm, so the card and its book are written first, out of sight, and the agent last. Its id
 * derives from the content, so a second import, at the same time or after a crash, carries on with the same one.
 */
export async function importCard(
  deps: RuntimeDeps,
  account: Account,
  read: CardImport,
): Promise<ImportedItem> {
  const { db, clock } = deps;
  const soul = checkSoul(read.soul);
  const { agentId, fingerprint, agent: known } = await identify(deps, account, read.fingerprint);
  const finished = known && (await db.agentCard.count({ where: { agentId, importedAt: { not: null } } }));
  const existing = finished ? known : await findExported(deps, account, read, agentId);
  if (existing) return describe(deps, existing, true);

  const warnings = [
    ...(await warnOfSlowKeys(read.book?.entries ?? [])),
    ...(await warnOfOtherCopy(deps, account, read)),
  ];
  const portrait = (await keepPicture(deps, read, warnings)) ?? drawnPortrait(agentId);
  const assets = await new PQueue({ concurrency: 8 }).addAll(
    [...read.files].map(([path, bytes]) => async () => [path, await deps.blobs.put(bytes)]),
  );
  const card = { agentId, ownerId: account.id, fingerprint, source: read.source, assets, portrait };
  await inAccount(db, account.id, (tx) => stageCard(tx, clock, card, read));

  const agent = await createInHub(deps, account, { id: agentId, soul, portrait }).catch(async (error) => {
    await inAccount(db, account.id, (tx) => unstageCard(tx, agentId));
    throw error;
  });

  const duplicate = await inAccount(db, account.id, async (tx) => {
    // An import of the same file may have failed meanwhile, and taken the rows away.
    await stageCard(tx, clock, card, read);
    const { count } = await tx.agentCard.updateMany({
      where: { agentId, importedAt: null },
      data: { importedAt: clock.now() },
    });
    if (count === 0) return true;
    const payload = { name: soul.name, format: read.format, fingerprint: read.fingerprint };
    await recordAudit(tx, clock, account.id, {
      category: "governance",
      type: "agent.imported",
      causeId: agentId,
      payload,
    });
    return false;
  });
  return { ...(await describe(deps, agent, duplicate)), ...(warnings.length > 0 && { warnings }) };
}

/** A deleted copy may have been edited, so it stays deleted, and the card takes the next id in its line. */
async function identify({ db }: RuntimeDeps, account: Account, contentFingerprint: string) {
  for (let copy = 1; ; copy++) {
    const fingerprint = `${contentFingerprint}:${copy}`;
    const agentId = idFrom(fingerprint, account.id);
    const agent = await db.agentSnapshot.findUnique({ where: { id: agentId } });
    if (!agent?.retiredAt) return { agentId, fingerprint, agent };
  }
}

/** The user's agent whose export would be this very file, other than the unfinished one with `exceptId`. */
async function findExported(deps: RuntimeDeps, account: Account, read: CardImport, exceptId: string) {
  const namesakes = await deps.db.agentSnapshot.findMany({
    where: {
      ownerId: account.id,
      retiredAt: null,
      id: { not: exceptId },
      soul: { path: ["name"], equals: read.soul.name },
    },
    orderBy: { createdAt: "asc" },
  });
  const gist = ({ description, greetings }: Soul) => hashJson([description, greetings]);
  for (const agent of namesakes.filter(({ soul }) => gist(soul as Soul) === gist(read.soul))) {
    const content = await gatherCard(deps, account, agent);
    if ((await deps.formatThreads.run("fingerprintCard", content, read.format)) === read.fingerprint)
      return agent;
  }
  return undefined;
}

/** SillyTavern prompts from the book's own file, which may have been edited since the card took its copy. */
async function warnOfOtherCopy(
  deps: RuntimeDeps,
  account: Account,
  { book, holdsWorld }: CardImport,
): Promise<Failure[]> {
  const own = book && holdsWorld && (await findNamedBook(deps.db, account.id, book.name));
  if (!own || own.cardAgentId) return [];
  const gist = ({ entries }: Book) =>
    hashJson(entries.map(({ entry }) => hashJson([entry.keys, entry.content, entry.enabled])).sort());
  const isSame = gist(await readLorebook(deps, account, own.id)) === gist(book);
  return isSame ? [] : [{ code: "CARD_BOOK_DIFFERS", detail: book.name }];
}

/** A picture that cannot be shown does not cost the user the character. */
async function keepPicture(deps: RuntimeDeps, { picture }: CardImport, warnings: Failure[]) {
  if (!picture) return undefined;
  return storePortrait(deps, picture).catch((error) => {
    const failure = toFailure(error);
    if (failure.code !== "BAD_INPUT") throw error;
    warnings.push({ ...failure, code: "PORTRAIT_SKIPPED" });
  });
}

async function describe({ db }: RuntimeDeps, agent: AgentSnapshot, duplicate: boolean) {
  const { name, greetings } = agent.soul as Soul;
  const loreEntries = await db.loreEntry.count({
    where: { deletedAt: null, book: { cardAgentId: agent.id, deletedAt: null } },
  });
  return {
    kind: "agent",
    handle: agent.handle,
    name,
    greetings: greetings.length,
    loreEntries,
    duplicate,
  } as const;
}
