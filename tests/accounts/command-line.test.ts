import { afterAll, expect, test } from "vitest";
import { wayfolk } from "../launcher/npm-run.ts";
import { password, startInstance } from "../support/instance.ts";
import { signIn } from "../support/sign-in.ts";
import { bearer, tokenIn, whoIs } from "./http.ts";

const instance = await startInstance();
const { url, config } = instance;
afterAll(instance.close);
// The command runs on the real clock, and the instance must agree on what has expired.
instance.clock.advance(Date.now() - instance.clock.now().getTime());

const user = (...args: string[]) =>
  wayfolk(["user", ...args], { WAYFOLK_DATA: config.dataDir, DATABASE_URL: config.databaseUrl });

test("`user add` without a password prints a link to choose one, and the token last", async () => {
  const { stdout } = await user("add", "小林", "--token");
  const [added, link = "", token = ""] = stdout.trimEnd().split("\n");
  expect(added).toBe("Added 小林 (admin).");

  await (await instance.apiWith({})).account.redeemLink({ token: tokenIn(link), name: "小林", password });
  expect((await signIn(url, "小林", password)).cookie).not.toBe("");
  expect(await whoIs(url, bearer(token))).toBe("小林");
});

test("`user reset-password` takes effect at once on a running instance", async () => {
  const { cookie } = await instance.signUp("Ada");
  expect(await user("reset-password", "ada", "--password", "a newer password")).toMatchObject({ code: 0 });
  expect(await whoIs(url, { cookie })).toBeNull();
  expect((await signIn(url, "Ada", "a newer password")).cookie).not.toBe("");
});

test("`user reset-password` names an account that does not exist", async () => {
  expect(await user("reset-password", "Nobody")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no account named "Nobody"'),
  });
});
