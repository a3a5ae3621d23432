import { WayfolkError } from "#contracts/errors.ts";
import type { RuntimeDeps } from "../deps.ts";

/** Brings the agents' snapshots up to date. While Realm is down they stay as they were, and it returns false. */
export async function syncRealm({ db, realm }: RuntimeDeps): Promise<boolean> {
  const known = await db.agentSnapshot.findMany({ select: { stamp: true } });
  try {
    for (const dossier of await realm.changedDossiers(known.map(({ stamp }) => stamp))) {
      // Not an upsert, which watches only the handle and can collide on the id with another process's.
      await db.agentSnapshot.createMany({ data: [dossier], skipDuplicates: true });
      // By handle, so that conversations find their agent again in a Realm that was set up anew.
      await db.agentSnapshot.update({ where: { handle: dossier.handle }, data: dossier });
    }
    return true;
  } catch (error) {
    if (error instanceof WayfolkError && error.code === "REALM_UNAVAILABLE") return false;
    throw error;
  }
}
