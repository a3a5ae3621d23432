import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createTRPCClient, httpLink } from "@trpc/client";
import type { AppRouter } from "#api";
import type { Role } from "#contracts/roles.ts";
import { probePort } from "#platform";
import { inCheckout } from "../../bin/bootstrap/paths.mjs";
import { nodeCommand } from "../../bin/bootstrap/run.mjs";
import { familyOf, killAll, postgresOf } from "../launcher/processes.ts";
import { controlClock } from "./controlled-clock.ts";
import { discardDataFolder } from "./discard-data-folder.ts";
import { startScriptedModel } from "./scripted-model.ts";
import { signIn } from "./sign-in.ts";

const password = "a long enough password";

/**
 * The product as `npm start` runs it, on a data folder and a port of its own, with a scripted model as its default
 * route. `settings` are environment variables: an empty WAYFOLK_MODEL_URL leaves it with no model. With
 * `controlledClock`, `setTime` moves the clock of all its processes.
 */
export async function startProduct(settings: Record<string, string> = {}, { controlledClock = false } = {}) {
  const model = await startScriptedModel();
  const dataDir = mkdtempSync(path.join(tmpdir(), "wayfolk-product-"));
  const port = await probePort("127.0.0.1", 0);
  const url = `http://127.0.0.1:${port}`;
  const clock = controlledClock ? controlClock(dataDir) : undefined;
  const env = {
    ...withoutInstanceSettings(process.env),
    WAYFOLK_DATA: dataDir,
    PORT: String(port),
    WAYFOLK_MODEL_URL: model.url,
    WAYFOLK_MODEL: "scripted",
    WAYFOLK_EMBEDDER: "none",
    ...clock?.env,
    ...settings,
  };
  let run = launch(env);
  const discard = () => {
    killServer();
    discardDataFolder(dataDir);
  };
  // Also for a run that throws or is interrupted before it can call `close`.
  process.once("exit", discard);
  const setupToken = /setup\?token=(\S+)/.exec(await run.announcement)?.[1] ?? "";

  function killServer(): void {
    const postgres = postgresOf(dataDir).map(({ pid }) => pid);
    killAll(familyOf(run.pid).filter(({ pid }) => !postgres.includes(pid)));
  }

  const apiWith = (headers: Record<string, string>) =>
    createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });

  async function join(token: string, name: string) {
    const { id } = await apiWith({}).account.redeemLink.mutate({ token, name, password, timeZone: "UTC" });
    const { cookie } = await signIn(url, name, password);
    return { id, name, password, cookie, api: apiWith({ cookie }) };
  }

  let owner: ReturnType<typeof join> | undefined;
  let added = 0;

  return {
    url,
    dataDir,
    env,
    model,
    /** It works until the first `addUser`. */
    setupLink: `${url}/setup?token=${setupToken}`,
    /** The launcher, whose descendants are the web process and the worker. */
    get pid() {
      return run.pid;
    },
    /** What the present run has written to standard error. */
    get log() {
      return run.log;
    },
    /** A new account, signed in: `cookie` is its session, and `api` calls as it. */
    async addUser({ name = `Guest ${++added}`, role = "user" }: { name?: string; role?: Role } = {}) {
      owner ??= join(setupToken, "Owner");
      const { link } = await (await owner).api.members.invite.mutate({ role });
      return join(new URL(link, url).searchParams.get("token") ?? "", name);
    },
    /** The clock runs on from there, also across a restart. */
    setTime(time: Date) {
      if (!clock) throw new Error("Start the product with `controlledClock`.");
      clock.set(time);
    },
    /** `kill -9` of the launcher, the web process and the worker. Postgres stays up. */
    async kill() {
      killServer();
      await run.exited;
    },
    stop: () => run.stop(),
    /** Starts again on the same folder and port, after stopping in good order if it still runs. */
    async restart() {
      await run.stop();
      run = launch(env);
      await run.announcement;
    },
    async close() {
      process.off("exit", discard);
      discard();
      await model.close();
    },
  };
}

export type RunningProduct = Awaited<ReturnType<typeof startProduct>>;
export type ProductUser = Awaited<ReturnType<RunningProduct["addUser"]>>;

/** The shell that runs the tests may be set up for a real instance, which they must never reach. */
export function withoutInstanceSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const setting = /^(WAYFOLK_(?!TOOLS|\w+_FROM)|VITEST|NODE_ENV)|(DATABASE|REDIS)_URL$/;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !setting.test(name))) as NodeJS.ProcessEnv;
}

function launch(env: NodeJS.ProcessEnv) {
  const [node, ...args] = nodeCommand(inCheckout("bin/wayfolk.mjs"), "start");
  const launcher = spawn(node, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(launcher, "exit");
  const run = {
    pid: launcher.pid,
    log: "",
    exited,
    announcement: new Promise<string>((resolve, reject) => {
      launcher.stdout.setEncoding("utf8").once("data", resolve);
      launcher.once("close", () => reject(new Error(`Wayfolk ended before it was ready:\n${run.log}`)));
    }),
    stop() {
      launcher.kill();
      return exited;
    },
  };
  launcher.stderr.setEncoding("utf8").on("data", (text) => {
    run.log += text;
  });
  return run;
}
