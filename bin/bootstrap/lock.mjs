// Locks that the kernel holds for a process. They vanish with it, so `kill -9` never leaves a stale one.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, constants, mkdirSync, openSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isWindows } from "./paths.mjs";
import { codeOf } from "./report.mjs";
import { stopSignal } from "./stop-signal.mjs";

/** @typedef {() => void} Release */

/**
 * Linux's abstract sockets and Windows's named pipes admit one listener a name.
 * @param {string} file
 * @returns {Promise<Release>}
 */
async function lockByListening(file) {
  const realFile = path.join(realpathSync.native(path.dirname(file)), path.basename(file));
  const name = `wayfolk-${createHash("sha256").update(realFile).digest("hex")}`;
  // Node versions disagree on padding a short abstract name, so this one fills the address.
  const address = isWindows ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(107, "-");
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(address), "listening");
  return () => void server.close();
}

/**
 * macOS and the BSDs can lock a file as they open it.
 * @param {string} file
 * @returns {Release}
 */
function lockByOpening(file) {
  const O_EXLOCK = 0x20;
  const fd = openSync(file, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, 0o600);
  return () => closeSync(fd);
}

/**
 * @param {string} file names the lock
 * @returns {Promise<Release | undefined>} nothing while another holder has it
 */
export async function tryLock(file) {
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    return isWindows || process.platform === "linux" ? await lockByListening(file) : lockByOpening(file);
  } catch (error) {
    if (["EADDRINUSE", "EAGAIN"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/**
 * @template T
 * @param {string} file
 * @param {() => Promise<T>} work
 * @param {{ onWait?: () => void, evenWhenStopping?: boolean }} [options]
 */
export async function withLock(file, work, { onWait, evenWhenStopping = false } = {}) {
  let release = await tryLock(file);
  if (!release) onWait?.();
  while (!release) {
    await sleep(50, undefined, evenWhenStopping ? {} : { signal: stopSignal });
    release = await tryLock(file);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
