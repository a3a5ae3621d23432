import { addressOf, type Config, loadConfig } from "#platform";
import { report } from "../bootstrap/report.mjs";
import { deferStop, stopSignal, unlessStopped } from "../bootstrap/stop-signal.mjs";
import { checkDatabase, checkRedis } from "../check-services.ts";
import { ensureDataFolder } from "../ensure-data-folder.ts";
import { openDatabase } from "../open-database.ts";
import { buildPages } from "../prepare/build-pages.ts";
import { noteServedAddress } from "../served-address.ts";
import { withPreparedInstance } from "../with-prepared-instance.ts";
import { claimInstance } from "./claim-instance.ts";
import { serve } from "./serve.ts";

export async function startInstance({ dev, node }: { dev: boolean; node: string }): Promise<void> {
  const config = loadConfig(process.env);
  // Whatever a person can get wrong is checked before the slow steps.
  ensureDataFolder(config.dataDir);
  if (config.databaseUrl) await checkDatabase(config.databaseUrl);
  if (config.redisUrl) await checkRedis(config.redisUrl);
  await claimInstance(config);
  noteServedAddress(config);

  report(`Using ${node}.`);
  if (!dev) await buildPages();
  await deferStop(() => runUntilStopped(config, dev));
  // A migration that the stop abandoned may still hold a connection open.
  process.exit(0);
}

async function runUntilStopped(config: Config, dev: boolean): Promise<void> {
  const database = await openDatabase(config);
  try {
    report(`Using ${database.description}.`);
    const setupToken = await unlessStopped(
      withPreparedInstance({ ...config, databaseUrl: database.url }, ({ accounts }) =>
        accounts.issueSetupToken(),
      ),
    );
    report("Starting the web process and the worker…");
    await serve(config, database, { dev, onReady: () => announce(addressOf(config), setupToken) });
  } catch (error) {
    if (!stopSignal.aborted) throw error;
  } finally {
    await database.release();
  }
}

function announce(address: string, setupToken: string | null): void {
  const setup = setupToken ? `Create the first account at ${address}/setup?token=${setupToken}\n` : "";
  process.stdout.write(`Wayfolk is running at ${address}\n${setup}`);
}
