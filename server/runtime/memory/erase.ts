import type { Prisma } from "#platform";
import type { RuntimeDeps } from "../deps.ts";
import { withdraw } from "./withdraw.ts";

const batchSize = 1000;
const worded = [{ withdrawnAt: null }, { text: { not: "" } }];

interface Erasure {
  userId: string;
  where: Prisma.MemoryWhereInput;
  /** Whether their messages may be learnt again. */
  afresh?: boolean;
}

/** Erases a user's records with all that derives from them, a batch at a time so that their chats are not held up. */
export async function eraseRecords(deps: RuntimeDeps, { userId, where, afresh }: Erasure): Promise<void> {
  const { cognition } = deps;
  // Traces last as long as the messages that could bring their words back.
  const unerased = afresh ? worded : [...worded, { silenced: true }, { traces: { isEmpty: false } }];
  const wanted = { AND: [{ userId }, where, { OR: unerased }] };
  while (await deps.db.memory.findFirst({ where: wanted, select: { id: true } })) {
    await withdraw(deps, {
      withdrawal: "deleted",
      causeId: userId,
      actorId: userId,
      async findFall(tx) {
        const records = await tx.memory.findMany({ where: wanted, select: { id: true }, take: batchSize });
        const fall = await cognition.findDependants(
          tx,
          records.map(({ id }) => id),
        );
        return afresh ? fall : fall.map((falling) => ({ ...falling, traces: [] }));
      },
      async finish(tx, fall) {
        const ownIds = fall.flatMap((falling) => (falling.userId === userId ? falling.id : []));
        if (afresh) await cognition.releaseMessages(tx, ownIds);
      },
    });
  }
}

export function eraseConversationRecords(deps: RuntimeDeps, { id, userId }: { id: string; userId: string }) {
  return eraseRecords(deps, { userId, where: { OR: [{ conversationId: id }, { circle: { storyId: id } }] } });
}

export async function eraseMessageRecords(deps: RuntimeDeps, userId: string, messageIds: string[]) {
  for (let from = 0; from < messageIds.length; from += batchSize) {
    await eraseRecords(deps, {
      userId,
      where: { messageId: { in: messageIds.slice(from, from + batchSize) } },
    });
  }
}

/** What an agent knew of a persona goes with that persona. */
export async function eraseLostPersonas(deps: RuntimeDeps): Promise<void> {
  const circles = await deps.db.$queryRaw<{ id: string; userId: string }[]>`
    SELECT id, "userId" FROM memory_circles c
    WHERE "personaId" IS NOT NULL AND NOT EXISTS (SELECT FROM personas WHERE id = c."personaId")`;
  for (const { id, userId } of circles) await eraseRecords(deps, { userId, where: { circleId: id } });
}
