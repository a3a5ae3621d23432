import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { instanceActor } from "#realm";
import { oasis } from "../../prisma/starter/oasis.ts";
import { createDatabase, runSql } from "../support/database.ts";
import { relayTo } from "../support/database-relay.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";

async function startWith(env: Record<string, string>) {
  const instance = await startInstance({ env });
  onTestFinished(instance.close);
  return { ...instance.wayfolk, instance, api: (await instance.signUp(randomUUID())).api };
}

/** The settings of an instance that has run before, with Realm in a database of its own. */
async function afterOneRun() {
  const relay = await relayTo(await createDatabase());
  const env = { DATABASE_URL: await createDatabase(), REALM_DATABASE_URL: relay.url };
  await (await startInstance({ env })).close();
  return { relay, env };
}

test.for(["stopped", "hanging"] as const)(
  "with Realm %s, the server starts and people chat",
  async (state) => {
    const { relay, env } = await afterOneRun();
    relay.become(state);

    const { api, instance } = await startWith(env);

    expect(await (await openChat(api)).say("Hello")).toMatchObject({ status: "complete" });
    expect(instance.model.calls[0]?.prompt).toContain("Port Latterly");
    expect((await fetch(`${instance.url}/api/health`)).status).toBe(200);
  },
);

test("a command during an outage is refused by name, holds up no chat, and works when sent again", async () => {
  const { relay, env } = await afterOneRun();
  const { api, realm } = await startWith(env);
  const create = () =>
    outcomeOf(realm.createWorld({ actor: instanceActor, idempotencyKey: "one" }, { ...oasis, slug: "new" }));
  await realm.findWorld("oasis");

  relay.become("hanging");
  const stuck = create();
  expect(await (await openChat(api)).say("Hello")).toMatchObject({ status: "complete" });
  relay.become("stopped");
  expect(await stuck).toBe("REALM_UNAVAILABLE");

  relay.become("up");
  expect(await create()).toBe("ok");
});

test("an instance that first starts without Realm gets its agents once Realm is there", async () => {
  const relay = await relayTo(await createDatabase());
  relay.become("stopped");
  const { api, runtime, instance } = await startWith({ REALM_DATABASE_URL: relay.url });
  expect(await runtime.agents.syncRealm()).toBe(false);
  expect(await api.agents.list({ locale: "en" })).toEqual([]);

  relay.become("up");
  await vi.waitUntil(runtime.agents.syncRealm, 30_000);

  expect(await api.agents.list({ locale: "en" })).toMatchObject([{ handle: "mira" }, { handle: "yuki" }]);
  expect(
    await runSql(instance.config.databaseUrl, "SELECT FROM pg_namespace WHERE nspname = 'realm'"),
  ).toEqual([]);
});

test("conversations go on in a Realm that was set up anew", async () => {
  const before = await startInstance();
  const { account, api } = await before.signUp("Ilo");
  const { conversationId } = await openChat(api);
  await before.close();

  const { runtime } = await startWith({
    DATABASE_URL: before.config.databaseUrl,
    REALM_DATABASE_URL: await createDatabase(),
  });

  const [mira] = await runtime.agents.list(account, { locale: "en" });
  const { conversations } = await runtime.chat.readThread(account.id, { conversationId });
  expect(conversations).toMatchObject([{ agentId: mira?.id }]);
});
