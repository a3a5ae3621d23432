import { v7 as newId } from "uuid";
import type { Account } from "#contracts/account.ts";
import { limits } from "#contracts/limits.ts";
import { storable } from "#contracts/text.ts";
import type { ImportedItem } from "#contracts/transfer.ts";
import { type AgentSnapshot, announce, type Clock, lock, type Transaction } from "#platform";
import { contextOf, requireAgent } from "../../agents/agents.ts";
import { touchAnchor } from "../../chat/anchors.ts";
import { moveThread } from "../../chat/thread-slots.ts";
import type { RuntimeDeps } from "../../deps.ts";
import type { ImportRequest } from "../import-file.ts";
import { findNamedBook } from "../lorebooks/find-named-book.ts";
import { castOf, isSameName } from "./cast.ts";
import { findAgent } from "./find-agent.ts";
import { findDuplicate, fingerprintOf } from "./find-duplicate.ts";
import { insertMessages } from "./insert-messages.ts";
import { readLines } from "./json-lines.ts";
import { readChat } from "./read-chat.ts";
import { type Survey, surveyChat } from "./survey-chat.ts";

const longestImportMs = 3_600_000;

const partsOf = ({ path, signal }: ImportRequest, { timeZone }: Account) =>
  readChat(readLines(path, { signal }), timeZone ?? "UTC");

/** Reads the file twice: to check it and see whether it is new, and then to write it. */
export async function importChat(
  deps: RuntimeDeps,
  account: Account,
  request: ImportRequest,
): Promise<ImportedItem> {
  const { db } = deps;
  const given = request.agentHandle ? await requireAgent(deps, account, request.agentHandle) : undefined;
  const survey = await surveyChat(partsOf(request, account));
  const earlierId = await findDuplicate(db, account, survey, given?.id);
  const { id, duplicate } = earlierId
    ? { id: earlierId, duplicate: true }
    : await storeChat(deps, account, request, survey, given ?? (await findAgent(db, account.id, survey)));
  const messages = duplicate ? await db.threadSlot.count({ where: { conversationId: id } }) : survey.rows;
  return { kind: "conversation", id, messages, duplicate };
}

/**
 * One transaction, without the account's lock, which would stop the user's chats for as long as it runs. Nobody
 * can see the rows that it writes, and it takes its event numbers last.
 */
function storeChat(
  deps: RuntimeDeps,
  account: Account,
  request: ImportRequest,
  survey: Survey,
  agent: AgentSnapshot,
) {
  const { db, clock, chatImports } = deps;
  const { note, own, kept, lorebookName } = survey.header;
  const identity = { userId: account.id, fingerprint: fingerprintOf(survey, agent.id) };
  const locale = own.locale ?? account.locale ?? "en";
  const cast = castOf(survey, contextOf(agent, locale).soul, account);
  const anchor = {
    ...identity,
    id: newId(),
    agentId: agent.id,
    locale,
    kind: own.kind ?? "story",
    title: storable((own.title ?? request.name.replace(/\.\w+$/, "")).slice(0, limits.titleCharacters)),
    note: note ?? undefined,
    source: JSON.stringify(kept),
    learningFrom: account.memory === "on" ? 0 : null,
    updatedAt: clock.now(),
  };

  async function store(tx: Transaction) {
    await tx.conversationAnchor.updateMany({
      where: { ...identity, deletedAt: { not: null } },
      data: { fingerprint: null },
    });
    // Waits on the unique index for anyone who is importing the same chat.
    if ((await tx.conversationAnchor.createMany({ data: [anchor], skipDuplicates: true })).count === 0) {
      const { id } = await tx.conversationAnchor.findUniqueOrThrow({
        where: { userId_fingerprint: identity },
      });
      return { id, duplicate: true };
    }
    // A key check that was planned while its table was small would scan that table for every new row.
    await tx.$executeRaw`SET LOCAL enable_seqscan = off`;
    await tx.$executeRaw`DISCARD PLANS`;
    const destination = { conversationId: anchor.id, cast, startedAt: survey.startedAt ?? clock.now() };
    const { leafId, sentAt } = await insertMessages(tx, partsOf(request, account), destination);
    if (leafId) await moveThread(tx, anchor.id, leafId);

    const lorebook = lorebookName ? await findNamedBook(tx, account.id, lorebookName) : null;
    const persona = cast.personaName && { name: cast.personaName, description: own.personaDescription ?? "" };
    await touchAnchor(tx, clock, anchor, {
      leafId,
      lorebookId: lorebook?.id,
      personaId: persona ? await findOrMakePersona(tx, clock, account.id, persona) : null,
      updatedAt: new Date(Math.min(sentAt.getTime(), clock.now().getTime())),
    });
    return { id: anchor.id, duplicate: false };
  }
  return chatImports.add(() => db.$transaction(store, { timeout: longestImportMs }));
}

async function findOrMakePersona(
  tx: Transaction,
  clock: Clock,
  userId: string,
  wanted: { name: string; description: string },
) {
  await lock(tx, `personas of ${userId}`);
  const personas = await tx.persona.findMany({ where: { userId }, orderBy: { createdAt: "asc" } });
  const known = personas.find(({ name }) => isSameName(name, wanted.name));
  if (known) return known.id;
  const { id } = await tx.persona.create({
    data: { ...wanted, id: newId(), userId, createdAt: clock.now() },
  });
  await announce(tx, clock, userId, [{ subject: "library", subjectId: id }]);
  return id;
}
