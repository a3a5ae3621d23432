import { renameSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Processes that are started with `env` take their time from a file in `folder`, which `set` writes. */
export function controlClock(folder: string) {
  const file = path.join(folder, "clock-offset-ms");
  const preload = new URL("follow-controlled-clock.ts", import.meta.url);
  preload.searchParams.set("file", file);
  function set(time: Date): void {
    // Renamed into place, so that no process reads half of it.
    writeFileSync(`${file}.new`, String(time.getTime() - Date.now()));
    renameSync(`${file}.new`, file);
  }
  set(new Date());
  return { set, env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${preload}` } };
}
