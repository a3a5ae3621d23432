import type { Account } from "#contracts/account.ts";
import type { Database } from "#platform";
import type { ChatParts } from "./read-chat.ts";
import { openStoredChat } from "./stored-chat.ts";
import { type Survey, surveyChat } from "./survey-chat.ts";

const widestZoneGapMs = 26 * 3_600_000;

/** The same words with another agent, or begun on another day, are another chat. */
export function fingerprintOf({ wordsHash, startedAt }: Survey, agentId: string): string {
  return `${wordsHash} ${agentId} ${startedAt?.toISOString().slice(0, 16) ?? ""}`;
}

/** Times with no zone move when the user changes zone. */
function beganTogether(one: Date | null, other: Date | null): boolean {
  return !one || !other || Math.abs(one.getTime() - other.getTime()) <= widestZoneGapMs;
}

/** The id of the conversation that this chat was imported as before, or that it is an export of. */
export async function findDuplicate(
  db: Database,
  account: Account,
  survey: Survey,
  agentId: string | undefined,
) {
  const own = { userId: account.id, agentId, deletedAt: null, trial: false };
  const imported = await db.conversationAnchor.findMany({
    where: { ...own, fingerprint: { startsWith: survey.wordsHash } },
    select: { id: true, fingerprint: true },
    orderBy: { id: "asc" },
  });
  for (const { id, fingerprint } of imported) {
    const began = fingerprint?.split(" ")[2];
    if (beganTogether(began ? new Date(`${began}Z`) : null, survey.startedAt)) return id;
  }

  const { last } = survey;
  if (!last?.sentAt) return undefined;
  const endingAlike = await db.conversationAnchor.findMany({
    where: { ...own, leaf: { createdAt: last.sentAt, text: last.text } },
    select: { id: true },
  });
  for (const { id } of endingAlike) {
    if ((await surveyChat(partsOf(db, account, id))).wordsHash === survey.wordsHash) return id;
  }
  return undefined;
}

async function* partsOf(db: Database, account: Account, id: string): ChatParts {
  const { header, rows } = await openStoredChat(db, account, id);
  yield { header };
  yield* rows();
}
