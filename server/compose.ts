import { openCognition } from "#cognition";
import {
  type Clock,
  createAccounts,
  type InstanceConfig,
  migrate,
  openPlatform,
  systemClock,
  verifyAudit,
} from "#platform";
import { openRealm } from "#realm";
import { openRuntime } from "#runtime";
import { starterAgents, starterWorlds } from "../prisma/starter/index.ts";

/** Wires the parts together. Nothing connects until it is used. */
export async function compose(config: InstanceConfig, clock: Clock = systemClock) {
  const platform = openPlatform(config, clock);
  const realm = openRealm(platform, { worlds: starterWorlds, agents: starterAgents });
  const cognition = openCognition(platform, realm);
  const runtime = openRuntime(platform, realm, cognition);
  return {
    platform,
    realm,
    cognition,
    runtime,
    accounts: createAccounts(platform, runtime.life.followTimeZone),
    verifyAudit: () => verifyAudit(platform),
    async close(): Promise<void> {
      await runtime.close();
      await cognition.close();
      await Promise.all([realm.close(), platform.close()]);
    },
  };
}

export type Wayfolk = Awaited<ReturnType<typeof compose>>;

/** Brings the databases up to date. If Realm is down, the worker catches up once it is back. */
export async function prepareInstance(config: InstanceConfig, report: (step: string) => void): Promise<void> {
  const wayfolk = await compose(config);
  try {
    for (const name of await migrate(wayfolk.platform.pool, "app")) report(`Applied migration ${name}`);
    await wayfolk.runtime.agents.syncRealm(({ cause }) => {
      const { message, code } = cause as NodeJS.ErrnoException;
      report(
        `Realm's database cannot be reached (${message || code}). Chats go on with any agents and worlds last known.`,
      );
    });
  } finally {
    await wayfolk.close();
  }
}
