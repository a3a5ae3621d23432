import { once } from "node:events";
import path from "node:path";
import { watch } from "chokidar";
import { checkoutDir } from "../bootstrap/paths.mjs";
import { messageOf, report } from "../bootstrap/report.mjs";

/** An editor's save or a checkout touches several files at once. */
const settleMs = 150;

/** Next reloads pages itself. Server code is loaded once by Node, so a change to it needs a restart. */
export async function watchServerCode(onChange: () => void): Promise<{ close(): Promise<void> }> {
  let settling: NodeJS.Timeout | undefined;
  const watcher = watch(["server", "workers"], { cwd: checkoutDir, ignoreInitial: true });
  watcher.on("error", (error) => report(`Server code cannot be watched: ${messageOf(error)}`));
  watcher.on("all", (_event, file) => {
    if (path.extname(file) !== ".ts") return;
    clearTimeout(settling);
    settling = setTimeout(() => {
      report(`${file} changed. Restarting…`);
      onChange();
    }, settleMs);
  });
  await once(watcher, "ready");
  return watcher;
}
