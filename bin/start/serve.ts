import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "#platform";
import { report } from "../bootstrap/report.mjs";
import { stopSignal, unlessStopped } from "../bootstrap/stop-signal.mjs";
import type { OpenDatabase } from "../open-database.ts";
import { SupervisedProcess } from "./supervised-process.ts";

const databaseCheckMs = 1000;

/** Runs the web process and a worker. It ends only by throwing: a request to stop, or a failure. */
export async function serve(
  config: Config,
  database: OpenDatabase,
  { dev, onReady }: { dev: boolean; onReady: () => void },
): Promise<never> {
  let databaseUrl = database.url;
  const environment = (): NodeJS.ProcessEnv => ({
    ...process.env,
    NODE_ENV: dev ? "development" : "production",
    WAYFOLK_DATA: config.dataDir,
    DATABASE_URL: databaseUrl,
  });
  const processes = [
    new SupervisedProcess("web process", "server/web.ts", environment),
    new SupervisedProcess("worker", "workers/main.ts", environment),
  ];
  const restartAll = () => Promise.all(processes.map((each) => each.restart()));
  let watcher: { close(): Promise<void> } | undefined;

  try {
    await unlessStopped(Promise.all(processes.map((each) => each.ready)));
    if (dev) watcher = await (await import("./watch-server-code.ts")).watchServerCode(restartAll);
    onReady();
    for (;;) {
      await sleep(databaseCheckMs, undefined, { signal: stopSignal });
      if (!database.isDown()) continue;
      report("Postgres ended. Starting it again…");
      const previousUrl = databaseUrl;
      databaseUrl = await database.revive();
      if (databaseUrl !== previousUrl) await restartAll();
    }
  } finally {
    await Promise.all([...processes.map((each) => each.stop()), watcher?.close()]);
  }
}
