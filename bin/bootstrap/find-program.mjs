import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { withLock } from "./lock.mjs";
import { npmCommand } from "./npm-command.mjs";
import { executableIn, isWindows, pathDirs, toolsDir } from "./paths.mjs";
import { messageOf, report } from "./report.mjs";
import { runStep } from "./run.mjs";
import { stopSignal } from "./stop-signal.mjs";

/**
 * @typedef {object} Wanted
 * @property {string} title as people know it
 * @property {string} requirement the acceptable versions, in words
 * @property {(major: number, minor: number) => boolean} accepts
 * @property {[string, ...string[]]} executables the first tells the version; the rest must lie beside it
 * @property {string} sourceVariable the setting that limits the search to one source
 * @property {string[]} machineDirs
 * @property {{ spec: string, windowsBinDir: string }} conda
 * @property {{ name: string, version: string, binDir: string, setupScript?: string }} [npm]
 * @property {{ uid: number, gid: number }} [account] who must be able to run it
 *
 * @typedef {{ binDir: string, description: string }} Program
 * @typedef {{ source: string, prefix: string, binDir: string, install?: () => Promise<void> }} Download
 */

/** @type {Record<string, string>} */
const origins = { machine: "this machine", conda: "conda-forge", npm: "npm" };

/**
 * Takes the machine's own build, else conda-forge's, else one repackaged on npm.
 * @param {Wanted} wanted
 * @returns {Promise<Program>}
 */
export async function findProgram(wanted) {
  const only = process.env[wanted.sourceVariable];
  if (only && !origins[only]) throw new Error(`${wanted.sourceVariable} must be machine, conda or npm.`);
  /** @param {string} source */
  const allows = (source) => !only || only === source;
  const downloads = [condaDownload(wanted), ...npmDownload(wanted)].filter(({ source }) => allows(source));
  const present = [
    ...(allows("machine") ? wanted.machineDirs : []).map((binDir) => ({ source: "machine", binDir })),
    ...downloads.filter(isInstalled),
  ];
  for (const candidate of present) {
    const program = probe(wanted, candidate);
    if (program) return program;
  }
  for (const download of downloads) {
    const program = (await install(download)) && probe(wanted, download);
    if (program) return program;
  }
  const runner = wanted.account ? " that an unprivileged user can run" : "";
  throw new Error(
    `No ${wanted.title} ${wanted.requirement}${runner} could be found or installed. Install it and try again.`,
  );
}

/**
 * The `bin` folders of versions installed side by side, newest first.
 * @param {string} parent
 * @param {string} [namePrefix]
 */
export function versionedBinDirs(parent, namePrefix = "") {
  try {
    return readdirSync(parent)
      .filter((name) => name.startsWith(namePrefix))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => path.join(parent, name, "bin"));
  } catch {
    return [];
  }
}

/**
 * @param {Wanted} wanted
 * @param {{ source: string, binDir: string }} candidate
 * @returns {Program | undefined}
 */
function probe({ title, executables, accepts, account }, candidate) {
  const link = executableIn(candidate.binDir, executables[0]);
  if (!existsSync(link)) return undefined;
  const executable = realpathSync(link);
  const binDir = path.dirname(executable);
  if (!executables.every((name) => existsSync(executableIn(binDir, name)))) return undefined;
  const { stdout } = spawnSync(executable, ["--version"], {
    encoding: "utf8",
    cwd: path.parse(binDir).root,
    ...account,
  });
  const [version, major, minor] = /(\d+)\.(\d+)[.\d]*/.exec(stdout ?? "") ?? [];
  if (!accepts(Number(major), Number(minor))) return undefined;
  return { binDir, description: `${title} ${version} from ${origins[candidate.source]} (${binDir})` };
}

/**
 * @param {Wanted} wanted
 * @returns {Download}
 */
function condaDownload({ title, conda }) {
  const prefix = path.join(toolsDir(), `conda-${conda.spec.replace("=", "-")}`);
  const micromamba = pathDirs()
    .map((dir) => executableIn(dir, "micromamba"))
    .find((file) => existsSync(file));
  const args = [
    "create",
    "--yes",
    "--prefix",
    prefix,
    "--override-channels",
    "--channel",
    "conda-forge",
    conda.spec,
  ];
  return {
    source: "conda",
    prefix,
    binDir: path.join(prefix, isWindows ? conda.windowsBinDir : "bin"),
    install: micromamba
      ? () => runStep(`Installing ${title} from conda-forge`, [micromamba, ...args])
      : undefined,
  };
}

/**
 * @param {Wanted} wanted
 * @returns {Download[]}
 */
function npmDownload({ title, npm }) {
  if (!npm) return [];
  const prefix = path.join(toolsDir(), `npm-${title.toLowerCase()}-${npm.version}`);
  const packageDir = path.join(prefix, "node_modules", npm.name);
  const install = async () => {
    await runStep(
      `Installing ${title} from npm`,
      npmCommand("install", "--prefix", prefix, `${npm.name}@${npm.version}`),
    );
    if (npm.setupScript)
      await runStep(`Setting up ${title}`, [process.execPath, npm.setupScript], { cwd: packageDir });
  };
  return [{ source: "npm", prefix, binDir: path.join(packageDir, npm.binDir), install }];
}

/** @param {Download} download */
const markerOf = ({ prefix }) => path.join(prefix, ".installed");

/** @param {Download} download */
const isInstalled = (download) => existsSync(markerOf(download));

/**
 * Installs in place, since conda writes the prefix into its files, and marks the folder once it is whole.
 * @param {Download} download
 */
async function install(download) {
  const { prefix, install: fetchFiles } = download;
  if (!fetchFiles) return false;
  // Whatever root's umask is, the unprivileged user must be able to run the result.
  const umask = process.umask(0o022);
  try {
    await withLock(`${prefix}.lock`, async () => {
      if (isInstalled(download)) return;
      rmSync(prefix, { recursive: true, force: true });
      await fetchFiles();
      writeFileSync(markerOf(download), "");
    });
    return true;
  } catch (error) {
    stopSignal.throwIfAborted();
    report(messageOf(error));
    return false;
  } finally {
    process.umask(umask);
  }
}
