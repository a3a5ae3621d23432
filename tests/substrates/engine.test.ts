import { expect, onTestFinished, test } from "vitest";
import { embeddingModels } from "#contracts/embedder.ts";
import { runSql } from "../support/database.ts";
import { startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { catchUp, openCircle } from "./support/circles.ts";
import { hindsightKey as key, startFailingHindsight } from "./support/failing-hindsight.ts";

async function start() {
  const [instance, hindsight] = await Promise.all([startInstance(), startFailingHindsight()]);
  onTestFinished(async () => {
    hindsight.close();
    await instance.close();
  });
  const engine = (await instance.signUp("Ilo", "admin")).api.memoryEngine;
  const choose = () => engine.configure({ substrate: { kind: "remote", url: hindsight.url, key } });
  const sql = (text: string) => runSql(instance.config.databaseUrl, text);
  return { instance, hindsight, engine, choose, sql };
}

test("an address is taken only once Hindsight has answered there to the key", async () => {
  const { hindsight, engine } = await start();
  const choose = (url: string, key?: string) =>
    outcomeOf(engine.configure({ substrate: { kind: "remote", url, key } }));
  for (const url of ["", "localhost:8888", "file:///tmp", hindsight.url.replace("//", "//me:secret@")])
    expect(await choose(url, key)).toBe("BAD_INPUT");
  for (const wrong of [undefined, "another", "密钥"])
    expect(await choose(hindsight.url, wrong)).toBe("HINDSIGHT_KEY_REJECTED");
  hindsight.fault = "webPage";
  expect(await choose(hindsight.url, key)).toBe("HINDSIGHT_FAILED");
  hindsight.fault = "hangUp";
  expect(await choose(hindsight.url, key)).toBe("HINDSIGHT_UNREACHABLE");
  expect(await engine.status()).toMatchObject({ substrate: { kind: "builtIn" }, leftovers: [] });

  hindsight.fault = undefined;
  await choose(` ${hindsight.url}/v1/ `, key);
  expect((await engine.status()).substrate).toEqual({ kind: "remote", url: hindsight.url, hasKey: true });
});

test("the key is kept sealed, and goes only to the address that it was given for", async () => {
  const { hindsight, engine, choose, sql } = await start();
  await choose();
  const stored = await sql(
    "SELECT s::text FROM hindsight_servers s UNION SELECT payload::text FROM audit_entries",
  );
  expect(JSON.stringify([stored, await engine.status()])).not.toContain(key);
  expect(await engine.test({ url: hindsight.url })).toEqual({ version: "1.1.0" });

  const other = await startFailingHindsight();
  onTestFinished(other.close);
  expect(await outcomeOf(engine.test({ url: other.url }))).toBe("HINDSIGHT_KEY_REJECTED");
});

test("a change is audited, leaves the other choice alone, and holds in a second process", async () => {
  const { instance, hindsight, engine, choose, sql } = await start();
  const second = await startInstance({ env: { DATABASE_URL: instance.config.databaseUrl } });
  onTestFinished(second.close);
  const embedder = embeddingModels[1].id;
  await engine.configure({ embedder });
  await choose();

  expect(await second.wayfolk.cognition.engine.status()).toMatchObject({
    embedderId: embedder,
    substrate: { kind: "remote" },
    forMembers: { recall: "standingIn" },
  });
  expect(
    await sql("SELECT payload FROM audit_entries WHERE type = 'memory-engine.changed' ORDER BY seq"),
  ).toEqual([{ payload: { embedder } }, { payload: { substrate: "remote", url: hindsight.url } }]);
});

test.for([
  ["hangUp", "HINDSIGHT_UNREACHABLE"],
  ["silence", "HINDSIGHT_TIMEOUT"],
  ["error", "HINDSIGHT_FAILED"],
] as const)(
  "the built-in substrate stands in, and says so, when Hindsight fails by %s",
  async ([fault, code]) => {
    const { instance, hindsight, engine, choose } = await start();
    const circle = await openCircle(instance);
    const id = await circle.remember("My birthday is on 12 March.");
    await choose();
    await catchUp(instance);
    expect((await engine.status()).forMembers.recall).toBe("full");

    hindsight.fault = fault;
    expect(await instance.wayfolk.cognition.engine.rank(await circle.question("birthday"))).toEqual([id]);
    const status = await engine.status();
    expect(status).toMatchObject({ hindsight: { failure: { code } }, forMembers: { recall: "standingIn" } });
    expect(JSON.stringify(status)).not.toContain("birthday");

    hindsight.fault = undefined;
    await catchUp(instance);
    expect((await engine.status()).hindsight?.state).toBe("failed");
    instance.clock.advance(30_000);
    await catchUp(instance);
    expect((await engine.status()).hindsight?.state).toBe("ready");
  },
);

test("the built-in substrate answers while Hindsight is being filled", async () => {
  const { instance, engine, choose } = await start();
  await choose();
  await catchUp(instance);
  const circle = await openCircle(instance);
  const [id] = await circle.write(["I keep bees.", ...Array.from({ length: 99 }, (_, at) => `Note ${at}.`)]);

  expect(await instance.wayfolk.cognition.engine.rank(await circle.question("bees"))).toEqual([id]);
  expect(await engine.status()).toMatchObject({
    hindsight: { state: "copying", done: 0, total: 100 },
    forMembers: { recall: "standingIn", progress: 0 },
  });
});

test("copies that cannot be deleted are listed until they are, or until the admin gives them up", async () => {
  const { instance, hindsight, engine, choose, sql } = await start();
  async function leaveWhileDown() {
    hindsight.fault = undefined;
    await choose();
    await engine.configure({ substrate: { kind: "builtIn" } });
    hindsight.fault = "hangUp";
    await catchUp(instance);
    const { leftovers } = await engine.status();
    expect(leftovers).toMatchObject([{ url: hindsight.url, failure: { code: "HINDSIGHT_UNREACHABLE" } }]);
    return leftovers[0]?.id ?? "";
  }

  await leaveWhileDown();
  hindsight.fault = undefined;
  instance.clock.advance(30_000);
  await catchUp(instance);
  expect((await engine.status()).leftovers).toEqual([]);

  await engine.abandon({ id: await leaveWhileDown() });
  expect((await engine.status()).leftovers).toEqual([]);
  expect(
    await sql("SELECT payload FROM audit_entries WHERE type = 'memory-engine.copies-abandoned'"),
  ).toMatchObject([{ payload: { url: hindsight.url } }]);
});
