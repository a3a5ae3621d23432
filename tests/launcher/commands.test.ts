import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { npmRun, wayfolk } from "./npm-run.ts";
import { pidFileIn, postgresOf } from "./processes.ts";
import { scratchDataDir } from "./scratch.ts";

const addUser = (name: string) => ["user", "add", name, "--password", "a long enough password"];

test("help lists the commands, warns of nothing and touches no data", async () => {
  const dataDir = scratchDataDir();
  const { code, stdout, stderr } = await wayfolk(["--help"], { WAYFOLK_DATA: dataDir });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/^ {2}start\b.*^ {2}user\b.*^ {2}audit\b/ms);
  expect(existsSync(dataDir)).toBe(false);
});

test("commands that race on a new data folder all succeed, and leave Postgres stopped", async () => {
  const settings = { WAYFOLK_DATA: scratchDataDir() };
  const results = await Promise.all(["Ada", "Ben"].map((name) => wayfolk(addUser(name), settings)));
  for (const { code, stderr } of results) expect(code, stderr).toBe(0);
  expect(existsSync(pidFileIn(settings.WAYFOLK_DATA))).toBe(false);

  const again = await wayfolk(addUser("Ada"), settings);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("That name is taken") });
  expect(existsSync(pidFileIn(settings.WAYFOLK_DATA))).toBe(false);
});

test("an interrupted command stops the Postgres that it started", async () => {
  const dataDir = scratchDataDir();
  const command = npmRun("wayfolk", addUser("Ada"), { WAYFOLK_DATA: dataDir });
  await vi.waitUntil(() => existsSync(pidFileIn(dataDir)), { timeout: 45_000, interval: 5 });
  process.kill(-command.pid, "SIGINT");
  expect((await command.finished).code).not.toBe(0);
  expect(postgresOf(dataDir)).toEqual([]);
});

test("a mistyped data folder is refused, and does not pass an audit as a new instance", async () => {
  const dataDir = scratchDataDir();
  const result = await wayfolk(["audit", "verify"], { WAYFOLK_DATA: dataDir });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(`no instance in ${dataDir}`) });
});
