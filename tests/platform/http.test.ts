import { afterAll, expect, onTestFinished, test } from "vitest";
import { limits } from "#contracts/limits.ts";
import { mutate } from "../accounts/http.ts";
import { createDatabase } from "../support/database.ts";
import { relayTo } from "../support/database-relay.ts";
import { startInstance } from "../support/instance.ts";

const instance = await startInstance();
const { url } = instance;
afterAll(instance.close);

test("a request past the limit is refused as too large", async () => {
  const response = await mutate(url, "account.redeemLink", { token: "x".repeat(limits.requestBytes) }, {});
  expect([response.status, (await response.json()).error.data.failure]).toEqual([413, { code: "TOO_LARGE" }]);
  expect((await fetch(`${url}/api/auth/signout`, { method: "POST", body: "x".repeat(20_000) })).status).toBe(
    413,
  );
});

test.for([
  "/api/trpc/",
  "/api/trpc/%E0",
  "/api/trpc/constructor",
  "/api/trpc/account.describeLink?input={",
  "/api/trpc/account.me,account.me?batch=1",
  "/api/auth/nothing",
  "/api/nothing",
])("%s is the caller's mistake, and shows no internals", async (path) => {
  const response = await fetch(url + path);
  expect([400, 404]).toContain(response.status);
  expect(await response.text()).not.toMatch(/node_modules|\.ts:/);
});

test("health follows the database, and a failure says nothing of its cause", async () => {
  const relay = await relayTo(await createDatabase());
  const relayed = await startInstance({ env: { DATABASE_URL: relay.url, WAYFOLK_LOG: "silent" } });
  onTestFinished(relayed.close);
  const health = async () => (await fetch(`${relayed.url}/api/health`)).status;

  relay.become("stopped");
  expect(await health()).toBe(503);
  const failed = await (await fetch(`${relayed.url}/api/trpc/account.isSetUp`)).json();
  expect(failed.error.data).toEqual({ httpStatus: 500, failure: { code: "INTERNAL" } });

  relay.become("up");
  expect(await health()).toBe(200);
});
