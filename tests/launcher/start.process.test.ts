import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "pg";
import { expect, inject, test, vi } from "vitest";
import { probePort } from "#platform";
import { inCheckout } from "../../bin/bootstrap/paths.mjs";
import { npmRun, type Settings, settingsFor, wayfolk } from "./npm-run.ts";
import { familyOf, killAll, type Process, postgresOf, survivorsOf } from "./processes.ts";
import { scratchDataDir } from "./scratch.ts";

const patiently = { timeout: 60_000, interval: 100 };
const addAda = ["user", "add", "Ada", "--password", "a long enough password", "--token"];
const newSettings = () => settingsFor(scratchDataDir());
const named = (processes: Process[], part: string) =>
  processes.filter(({ command }) => command.includes(part));

async function start(settings: Settings) {
  const npm = npmRun("start", [], settings);
  const address = `http://127.0.0.1:${settings.PORT}`;
  let ended = false;
  void npm.finished.then(() => {
    ended = true;
  });
  while (!npm.output.stdout.includes(`Wayfolk is running at ${address}\n`)) {
    if (ended) throw new Error(`npm start ended early:\n${npm.output.stderr}`);
    await sleep(50);
  }
  const processes = () => [...familyOf(npm.pid), ...postgresOf(settings.WAYFOLK_DATA)];
  const statusOf = async (route: string, token?: string) =>
    (await fetch(address + route, { headers: token ? { authorization: `Bearer ${token}` } : {} })).status;
  /** Asks it to stop, and checks that nothing is left by the time npm returns. */
  async function stop(signal: NodeJS.Signals = "SIGTERM", target = npm.pid) {
    const running = processes();
    process.kill(target, signal);
    expect(await npm.exited).toBe(0);
    expect(survivorsOf(running)).toEqual([]);
  }
  return { ...npm, address, processes, statusOf, stop };
}

async function tokenForAda(settings: Settings): Promise<string | undefined> {
  const added = await wayfolk(addAda, settings);
  expect(added).toMatchObject({ code: 0 });
  return added.stdout.trim().split("\n").at(-1);
}

test("a first start prints the set-up link; a second builds nothing and, with an account, prints none", async () => {
  const settings = await newSettings();
  const first = await start(settings);
  expect(first.output.stdout).toContain(`${first.address}/setup?token=`);
  expect(first.output.stderr).toMatch(/^Using Node \d.* from .*^Using PostgreSQL \d.* from /ms);
  expect(first.output.stderr).not.toContain("Warning");
  const token = await tokenForAda(settings);
  expect(await first.statusOf("/v1/models", token)).toBe(200);
  await first.stop();

  const builtAt = () => statSync(inCheckout(".next/BUILD_ID")).mtimeMs;
  const before = builtAt();
  const second = await start(settings);
  expect(second.output.stdout).toBe(`Wayfolk is running at ${second.address}\n`);
  expect(second.output.stderr).not.toMatch(/Installing|Generating|Building/);
  expect(builtAt()).toBe(before);
  await second.stop();
});

test("Ctrl-C, and SIGINT to npm alone, leave no process behind", async () => {
  const settings = await newSettings();
  const inTerminal = await start(settings);
  expect(named(inTerminal.processes(), "postgres")).not.toEqual([]);
  await inTerminal.stop("SIGINT", -inTerminal.pid);
  expect(inTerminal.output.stderr).not.toContain("again");
  await (await start(settings)).stop("SIGINT");
});

test("a start after kill -9 recovers, whichever processes it hit", async () => {
  const settings = await newSettings();
  const token = await tokenForAda(settings);
  const victims: ((all: Process[]) => Process[])[] = [
    (all) => all,
    (all) => all.slice(0, 1),
    (all) => named(all, "wayfolk.mjs").slice(-1),
    (all) => [...named(all, "wayfolk.mjs"), ...named(all, "cluster_name=")],
  ];
  let instance = await start(settings);
  const everStarted: Process[] = [];
  for (const choose of victims) {
    const running = instance.processes();
    everStarted.push(...running);
    killAll(choose(running));
    instance = await start(settings);
    expect(await instance.statusOf("/v1/models", token)).toBe(200);
  }
  await instance.stop();
  // An orphan whose database died too waits out its grace period before it exits.
  await vi.waitFor(() => expect(survivorsOf(everStarted)).toEqual([]), patiently);
});

test("a crashed web process, worker or Postgres is started again", async () => {
  const settings = await newSettings();
  const token = await tokenForAda(settings);
  const instance = await start(settings);
  const launcher = named(instance.processes(), "wayfolk.mjs").at(-1);
  const children = () => instance.processes().filter(({ parent }) => parent === launcher?.pid);
  const serving = async () => expect(await instance.statusOf("/v1/models", token)).toBe(200);

  killAll(children());
  await vi.waitFor(
    () => expect(instance.output.stderr.match(/\(SIGKILL\)\. Starting it again/g)).toHaveLength(2),
    patiently,
  );
  await vi.waitFor(serving, patiently);
  expect(children()).toHaveLength(2);

  killAll(postgresOf(settings.WAYFOLK_DATA));
  await vi.waitFor(() => expect(instance.output.stderr).toContain("Postgres ended"), patiently);
  await vi.waitFor(serving, patiently);
  await instance.stop();
});

test("instances run side by side, but a data folder takes only one", async () => {
  const [here, there] = [await newSettings(), await newSettings()];
  const [first, second, token] = await Promise.all([start(here), start(there), tokenForAda(here)]);
  expect([await first.statusOf("/v1/models", token), await second.statusOf("/v1/models", token)]).toEqual([
    200, 401,
  ]);

  const intruder = await npmRun("start", [], await settingsFor(here.WAYFOLK_DATA)).finished;
  expect(intruder).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*already running on the data folder.*\n$/),
  });
  await second.stop();
  expect(await first.statusOf("/v1/models", token)).toBe(200);
  await first.stop();
});

test("with DATABASE_URL no Postgres is started, and an unreachable Realm does not stop the start", async () => {
  const admin = new Client(inject("postgresUrl"));
  await admin.connect();
  await admin.query("CREATE DATABASE launcher_outside").finally(() => admin.end());
  const settings = await newSettings();
  const instance = await start({
    ...settings,
    DATABASE_URL: new URL("launcher_outside", inject("postgresUrl")).href,
    REALM_DATABASE_URL: `postgres://realm@127.0.0.1:${await probePort("127.0.0.1", 0)}/realm`,
  });
  expect(await instance.statusOf("/api/health")).toBe(200);
  expect(existsSync(path.join(settings.WAYFOLK_DATA, "postgres"))).toBe(false);
  await instance.stop();
});
