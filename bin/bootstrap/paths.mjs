import { homedir } from "node:os";
import path from "node:path";

export const checkoutDir = path.resolve(import.meta.dirname, "../..");
export const isRoot = process.getuid?.() === 0;
export const isWindows = process.platform === "win32";

/** @param {...string} parts */
export const inCheckout = (...parts) => path.join(checkoutDir, ...parts);

/** @param {string} dir @param {string} name */
export const executableIn = (dir, name) => path.join(dir, isWindows ? `${name}.exe` : name);

export const pathDirs = () => (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);

/** Where downloaded builds of Node and Postgres are kept, for every checkout and instance of this user. */
export function toolsDir() {
  const { WAYFOLK_TOOLS, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (WAYFOLK_TOOLS) return path.resolve(WAYFOLK_TOOLS);
  // Root runs Postgres as an unprivileged user, who cannot enter root's home.
  if (isRoot) return "/var/cache/wayfolk";
  if (isWindows) return path.join(LOCALAPPDATA ?? homedir(), "wayfolk", "Cache");
  if (process.platform === "darwin") return path.join(homedir(), "Library", "Caches", "wayfolk");
  return path.join(XDG_CACHE_HOME || path.join(homedir(), ".cache"), "wayfolk");
}
