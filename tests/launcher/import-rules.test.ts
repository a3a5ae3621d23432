import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { inCheckout } from "../../bin/bootstrap/paths.mjs";
import { toolCommand } from "../../bin/prepare/tool-command.ts";

const legalTree = {
  "server/platform/clock.ts": "export const now: number = 0;",
  "server/platform/index.ts": 'export { now } from "./clock.ts";',
  "server/realm/index.ts": 'export { now } from "#platform";',
  "server/runtime/index.ts": 'export { now } from "#realm"; export type Turn = string;',
  "components/clock.tsx": "export const Clock = () => <time />;",
};

/** dependency-cruiser passes on nothing when it cannot parse TypeScript, so the rules are shown to bite. */
function cruise(extraFiles: Record<string, string>) {
  const dir = mkdtempSync(path.join(tmpdir(), "wayfolk-imports-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const file of [".dependency-cruiser.cjs", "package.json", "tsconfig.json"]) {
    copyFileSync(inCheckout(file), path.join(dir, file));
  }
  symlinkSync(inCheckout("node_modules"), path.join(dir, "node_modules"), "junction");
  for (const [file, source] of Object.entries({ ...legalTree, ...extraFiles })) {
    mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    writeFileSync(path.join(dir, file), source);
  }
  const [program, ...args] = toolCommand("depcruise", "components", "server");
  return spawnSync(program, args, { cwd: dir, encoding: "utf8" });
}

test("legal imports pass", () => {
  expect(cruise({})).toMatchObject({ status: 0, stdout: expect.stringContaining("5 modules") });
});

test("illegal imports fail, each by its rule", () => {
  const { status, stdout } = cruise({
    "server/realm/upward.ts": 'import type { Turn } from "#runtime"; export type Up = Turn;',
    "server/runtime/side-door.ts": 'export { now } from "../platform/clock.ts";',
    "components/leak.tsx": 'export { now } from "#platform";',
    "server/contracts/name.ts": 'import * as z from "zod"; export const name = z.string();',
    "components/heavy.tsx": 'export { name } from "#contracts/name.ts";',
  });
  expect(status).toBeGreaterThan(0);
  expect(stdout).toMatch(/imports-run-one-way.*server\/realm\/upward\.ts/);
  expect(stdout).toMatch(/domains-are-entered-by-their-index.*server\/runtime\/side-door\.ts/);
  expect(stdout).toMatch(/browser-code-imports-only-contracts.*components\/leak\.tsx/);
  expect(stdout).toMatch(/browser-code-leaves-out-the-full-zod.*components\/heavy\.tsx/);
});
