// A command is mostly run without the settings that the server was started with, so the address is left for it.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { addressOf, type Config } from "#platform";

const fileOf = ({ dataDir }: Config) => path.join(dataDir, "address");

export function noteServedAddress(config: Config): void {
  writeFileSync(fileOf(config), addressOf(config));
}

export function servedAddress(config: Config): string {
  return (
    config.publicUrl ??
    (existsSync(fileOf(config)) ? readFileSync(fileOf(config), "utf8") : addressOf(config))
  );
}
