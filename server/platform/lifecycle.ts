import type { Logger } from "./log.ts";

const graceMs = 5000;

/** Tells the launcher that this process is up, and stops it in good order on a signal or when the launcher goes. */
export function serveUntilStopped(log: Logger, stop: () => Promise<void>): void {
  let stopping = false;
  const shutDown = async () => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), graceMs);
    await stop().catch((error: unknown) => log.error({ err: error }, "could not stop in good order"));
    process.exit(0);
  };
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, shutDown);
  if (process.connected) process.send?.("ready");
  // A launcher that died while this process was starting has already disconnected.
  else if (process.send) void shutDown();
}
