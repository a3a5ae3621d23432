import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { WayfolkError } from "#contracts/errors.ts";
import type { Config } from "#platform";
import { probePort } from "#platform";
import { tryLock } from "../bootstrap/lock.mjs";
import { codeOf, messageOf } from "../bootstrap/report.mjs";

/** What is left of a run that was killed a moment ago takes this long to let go. */
const patienceMs = 6000;

/** Takes the data folder for as long as this process lives, and checks that the port is free. */
export async function claimInstance({ dataDir, host, port }: Config): Promise<void> {
  const deadline = Date.now() + patienceMs;
  const waitOrRefuse = async (cause: string) => {
    if (Date.now() > deadline) throw new WayfolkError("BAD_CONFIG", cause);
    await sleep(100);
  };
  while (!(await tryLock(path.join(dataDir, "start.lock")))) {
    await waitOrRefuse(
      `It is already running on the data folder ${dataDir}. Stop it, or set WAYFOLK_DATA to another folder.`,
    );
  }
  while (await isTaken(host, port)) {
    await waitOrRefuse(`Port ${port} is already in use. Stop what is using it, or set PORT to another.`);
  }
}

async function isTaken(host: string, port: number): Promise<boolean> {
  try {
    await probePort(host, port);
    return false;
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return true;
    const variable = codeOf(error) === "EACCES" ? "PORT" : "WAYFOLK_HOST";
    throw new WayfolkError("BAD_CONFIG", `${variable} cannot be used: ${messageOf(error)}.`);
  }
}
