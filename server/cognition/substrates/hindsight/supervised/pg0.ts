import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { mkdir, mkdtemp, readFile, readlink, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { execa } from "execa";
import { WayfolkError } from "#contracts/errors.ts";
import { chooseServerAccount, handOver, type ServerAccount } from "#platform";
import { pythonIn } from "./install.ts";

const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=on"];

export const clusterDirOf = (dir: string) => path.join(dir, "postgres", "cluster");
const programsDirOf = (dir: string) => path.join(dir, "programs");

/** Has pg0 unpack Postgres, create the cluster if there is none, and start it in the background. */
export async function runPg0(dir: string, installDir: string, port: number, password: string): Promise<void> {
  const findProgram = "import pg0; print(pg0._find_pg0())";
  const { stdout: program } = await execa`${pythonIn(installDir)} -I -c ${findProgram}`;
  const parent = path.dirname(clusterDirOf(dir));
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const account = chooseServerAccount(parent);
  if (account) handOver(parent, account);
  const HOME = await makeProgramsDir(dir, account);

  const logFile = path.join(dir, "pg0.log");
  const log = openSync(logFile, "w", 0o600);
  // The data folder is closed to the unprivileged user, so it inherits what it needs, already open.
  const inherited =
    account && process.platform === "linux" ? [openSync(parent, "r"), openSync(program, "r")] : [];
  const [command, cluster] =
    inherited.length > 0 ? ["/proc/self/fd/4", "/proc/self/fd/3/cluster"] : [program, clusterDirOf(dir)];
  const options = { name: `wayfolk-${path.basename(dir)}`, "data-dir": cluster, port, password };
  const args = [
    ...Object.entries(options).map(([name, value]) => `--${name}=${value}`),
    ...settings.map((setting) => `--config=${setting}`),
  ];
  try {
    const child = spawn(command, ["start", ...args], {
      ...account,
      cwd: path.parse(dir).root,
      env: { HOME, PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, NODE_ENV: "production" },
      stdio: ["ignore", "ignore", log, ...inherited],
      windowsHide: true,
    });
    const [exitCode] = await once(child, "exit");
    if (exitCode !== 0)
      throw new WayfolkError("HINDSIGHT_ENDED", (await readFile(logFile, "utf8")).slice(-400));
  } finally {
    for (const fd of [log, ...inherited]) closeSync(fd);
  }
}

/** Postgres finds its own files by their real path, so under root they lie outside, and a link remembers where. */
async function makeProgramsDir(dir: string, account: ServerAccount | undefined): Promise<string> {
  if (!account) {
    await mkdir(programsDirOf(dir));
    return programsDirOf(dir);
  }
  const outside = await mkdtemp(path.join(tmpdir(), "wayfolk-hindsight-"));
  await symlink(outside, programsDirOf(dir));
  handOver(outside, account);
  return outside;
}

/** With the programs goes pg0's note of a pid, which after a restart could be a stranger's. */
export async function removePrograms(dir: string): Promise<void> {
  const outside = await readlink(programsDirOf(dir)).catch(() => undefined);
  for (const each of [outside, programsDirOf(dir)])
    if (each) await rm(each, { recursive: true, force: true });
}
