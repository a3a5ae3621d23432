import * as z from "zod";
import { embeddingModels } from "#contracts/embedder.ts";
import { WayfolkError } from "#contracts/errors.ts";
import type { EngineChange } from "#contracts/memory-engine.ts";
import { embeddingModelIdSchema } from "#contracts/memory-engine.ts";
import { inAccount, lock, type Platform, recordAudit, type Transaction } from "#platform";
import { checkChoice, serverFor } from "./hindsight/index.ts";

const settingsSchema = z.object({
  embedder: embeddingModelIdSchema.optional().catch(undefined),
  /** The id of the chosen Hindsight server. With none, the built-in substrate is chosen. */
  hindsight: z.string().nullable().default(null),
});

async function readSettings(db: Transaction) {
  return settingsSchema.parse((await db.memorySettings.findFirst())?.engine ?? {});
}

export async function readEmbedderId({ db }: Platform) {
  return (await readSettings(db)).embedder ?? embeddingModels[0].id;
}

function governing<Result>({ db }: Platform, adminId: string, work: (tx: Transaction) => Promise<Result>) {
  return inAccount(db, adminId, async (tx) => {
    await lock(tx, "memory engine");
    return work(tx);
  });
}

export async function configureEngine(
  platform: Platform,
  adminId: string,
  change: EngineChange,
): Promise<void> {
  const choice = change.substrate && (await checkChoice(platform, change.substrate));
  await governing(platform, adminId, async (tx) => {
    const before = await readSettings(tx);
    const engine = {
      embedder: change.embedder ?? before.embedder,
      hindsight: choice ? await serverFor(platform, tx, before.hindsight, choice) : before.hindsight,
    };
    await tx.memorySettings.upsert({ where: { id: true }, create: { engine }, update: { engine } });
    await recordAudit(tx, platform.clock, adminId, {
      category: "governance",
      type: "memory-engine.changed",
      causeId: adminId,
      payload: {
        embedder: change.embedder,
        substrate: choice?.kind,
        url: choice?.kind === "remote" ? choice.url : undefined,
      },
    });
  });
}

/** Stops trying to delete the copies on a server that is gone for good. The audit keeps where they were. */
export function abandonLeftover(platform: Platform, adminId: string, id: string): Promise<void> {
  return governing(platform, adminId, async (tx) => {
    const server = await tx.hindsightServer.findFirst({ where: { id, supervised: false } });
    if (!server || id === (await readSettings(tx)).hindsight) throw new WayfolkError("NOT_FOUND");
    await tx.hindsightServer.deleteMany({ where: { id } });
    await recordAudit(tx, platform.clock, adminId, {
      category: "governance",
      type: "memory-engine.copies-abandoned",
      causeId: adminId,
      payload: { url: server.url, serverId: id },
    });
  });
}
