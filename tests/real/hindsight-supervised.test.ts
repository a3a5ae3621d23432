import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, utimesSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { inCheckout } from "../../bin/bootstrap/paths.mjs";
import { familyOf, killAll, survivorsOf } from "../launcher/processes.ts";
import { catchUp, openCircle } from "../substrates/support/circles.ts";
import { testSubstrateContract } from "../substrates/support/contract.ts";
import { type Instance, startInstance } from "../support/instance.ts";
import { withoutInstanceSettings } from "../support/running-product.ts";
import { cachedEmbedder, linkEmbedderCacheInto } from "./support/embedder-cache.ts";
import {
  chosenEndpointOf,
  hindsightOf,
  linkHindsightInto,
  patiently,
  untilHindsightIs,
} from "./support/hindsight.ts";

const WAYFOLK_EMBEDDER = (await cachedEmbedder()).dir;

async function startChoosingHindsight() {
  const instance = await startInstance({ env: { WAYFOLK_EMBEDDER, WAYFOLK_LOG: "silent" } });
  await linkHindsightInto(instance.config.dataDir);
  await linkEmbedderCacheInto(instance.config.dataDir);
  const engine = (await instance.signUp("Ilo", "admin", { memory: true })).api.memoryEngine;
  await engine.configure({ substrate: { kind: "supervised" } });
  return { ...hindsightOf(instance), engine };
}

function serverDirsOf({ config }: Instance) {
  const parent = path.join(config.dataDir, "hindsight", "servers");
  return readdirSync(parent).map((name) => path.join(parent, name));
}

function processesOf(instance: Instance, workerPid = process.pid) {
  const python = familyOf(workerPid).filter(({ command }) =>
    command.startsWith(path.join(instance.config.dataDir, "hindsight")),
  );
  const pidFile = path.join(serverDirsOf(instance)[0] ?? "", "postgres/cluster/postmaster.pid");
  const postgres = familyOf(Number.parseInt(readFileSync(pidFile, "utf8"), 10));
  expect(python).toHaveLength(1);
  expect(postgres).not.toEqual([]);
  return { python, postgres, all: [...python, ...postgres] };
}

describe("a Hindsight that Wayfolk runs", async () => {
  const subject = await startChoosingHindsight();
  const { instance, engine, rank } = subject;
  afterAll(instance.close);

  test("starts once the embedding model is there, on loopback and behind a key", async () => {
    await catchUp(instance);
    await catchUp(instance);
    await untilHindsightIs(instance, "ready");
    const { url } = await chosenEndpointOf(instance);
    expect(new URL(url).hostname).toBe("127.0.0.1");
    expect((await fetch(`${url}/v1/default/banks`)).status).toBe(401);
  });

  describe("the contract", () => testSubstrateContract(subject));

  test.for(["python", "postgres"] as const)(
    "is stood in for, and started again, when its %s is killed",
    async (part) => {
      const circle = await openCircle(instance);
      const id = await circle.remember("I play the oboe.");
      await catchUp(instance);
      const before = processesOf(instance);
      const { url } = await chosenEndpointOf(instance);
      killAll(before[part]);

      const question = await circle.question("oboe");
      expect(await instance.wayfolk.cognition.engine.rank(question)).toEqual([id]);
      expect((await engine.status()).forMembers.recall).toBe("standingIn");
      await patiently(async () => {
        instance.clock.advance(1000);
        expect((await chosenEndpointOf(instance)).url).not.toBe(url);
      });
      expect(survivorsOf(before.all)).toEqual([]);
      expect(await rank(question)).toEqual([id]);
    },
  );

  test("is emptied and filled again when the embedding model changes", async () => {
    const circle = await openCircle(instance);
    const id = await circle.remember("I restore clocks.");
    await catchUp(instance);
    const { url } = await chosenEndpointOf(instance);
    // A file that was replaced counts as another model.
    utimesSync(path.join(WAYFOLK_EMBEDDER, "model.onnx"), new Date(), new Date());
    await patiently(async () => {
      await catchUp(instance);
      expect((await chosenEndpointOf(instance)).url).not.toBe(url);
    });
    await catchUp(instance);
    expect(await rank(await circle.question("clocks"))).toEqual([id]);
  });

  test("is stopped, and its copies are deleted, when the admin leaves it", async () => {
    const { all } = processesOf(instance);
    await engine.configure({ substrate: { kind: "builtIn" } });
    await catchUp(instance);
    await patiently(() => expect(survivorsOf(all)).toEqual([]));
    expect(serverDirsOf(instance)).toEqual([]);
    expect(await engine.status()).toMatchObject({ hindsight: null, leftovers: [] });
  });
});

test("it ends with its worker, however that ends, and one of two workers runs it", async () => {
  const { instance, rank } = await startChoosingHindsight();
  onTestFinished(instance.close);
  const { dataDir, databaseUrl } = instance.config;
  const circle = await openCircle(instance);
  const id = await circle.remember("I play the oboe.");
  const env = {
    ...withoutInstanceSettings(process.env),
    WAYFOLK_DATA: dataDir,
    DATABASE_URL: databaseUrl,
    WAYFOLK_EMBEDDER,
  };

  for (const signal of ["SIGKILL", "SIGTERM"] as const) {
    const worker = fork(inCheckout("workers/main.ts"), { env, execArgv: [] });
    onTestFinished(() => void worker.kill());
    await patiently(() => processesOf(instance, worker.pid));
    await patiently(async () => {
      await untilHindsightIs(instance, "ready");
      expect(await rank(await circle.question("oboe"))).toEqual([id]);
    });
    const { all } = processesOf(instance, worker.pid);
    await catchUp(instance);
    expect(await rank(await circle.question("oboe"))).toEqual([id]);

    worker.kill(signal);
    const [exitCode] = await once(worker, "exit");
    expect(exitCode).toBe(signal === "SIGTERM" ? 0 : null);
    await patiently(() => expect(survivorsOf(all)).toEqual([]));
  }
});
