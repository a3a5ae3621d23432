import { readFileSync } from "node:fs";
import path from "node:path";
import { inCheckout } from "../bootstrap/paths.mjs";
import { type CommandLine, nodeCommand } from "../bootstrap/run.mjs";

const packages = {
  biome: "@biomejs/biome",
  depcruise: "dependency-cruiser",
  next: "next",
  playwright: "@playwright/test",
  prisma: "prisma",
  tsc: "@typescript/native",
  vitest: "vitest",
};

/** A dependency's command, run by its script because the shims in node_modules/.bin need a shell on Windows. */
export function toolCommand(tool: keyof typeof packages, ...args: string[]): CommandLine {
  const packageDir = inCheckout("node_modules", packages[tool]);
  const { bin } = JSON.parse(readFileSync(path.join(packageDir, "package.json"), "utf8"));
  return nodeCommand(path.join(packageDir, bin[tool]), ...args);
}
