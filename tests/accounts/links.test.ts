import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { password, startInstance } from "../support/instance.ts";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";
import { signIn } from "../support/sign-in.ts";
import { bearer, tokenIn, whoIs } from "./http.ts";

const dayMs = 86_400_000;
const instance = await startInstance();
const { url, clock, wayfolk } = instance;
const visitor = await instance.apiWith({});
const admin = await instance.signUp("Admin", "admin");
afterAll(instance.close);

const redeem = (token: string, name: string, chosen = password) =>
  visitor.account.redeemLink({ token, name, password: chosen });

test("set-up makes one admin, however many links are used at once, and then no link is issued", async () => {
  const fresh = await startInstance();
  onTestFinished(fresh.close);
  const { accounts } = fresh.wayfolk;
  const { account } = await fresh.apiWith({});
  const [first, second] = [await accounts.issueSetupToken(), await accounts.issueSetupToken()];
  expect(await account.isSetUp()).toBe(false);
  expect(await account.describeLink({ token: first ?? "" })).toEqual({ kind: "setup", name: null });

  const attempts = [first, first, second].map((token, n) =>
    account.redeemLink({ token: token ?? "", name: `Owner ${n}`, password }),
  );

  expect(await sortedOutcomesOf(attempts)).toEqual(["LINK_INVALID", "LINK_INVALID", "ok"]);
  expect((await accounts.listMembers({ search: "" })).members).toMatchObject([{ role: "admin" }]);
  expect(await account.isSetUp()).toBe(true);
  expect(await accounts.issueSetupToken()).toBeNull();
});

describe("an invitation", () => {
  const invite = async () => tokenIn((await admin.api.members.invite({ role: "creator" })).link);

  test("admits one person, with the role that it names", async () => {
    const token = await invite();
    const attempts = [redeem(token, "Ada"), redeem(token, "Ben")];
    expect(await sortedOutcomesOf(attempts)).toEqual(["LINK_INVALID", "ok"]);

    const { name, role } = await Promise.any(attempts);
    expect(role).toBe("creator");
    expect(await whoIs(url, { cookie: (await signIn(url, name, password)).cookie })).toBe(name);
  });

  test("is not spent by a taken name, a short password or an unknown time zone", async () => {
    const token = await invite();
    expect(await outcomeOf(redeem(token, " ＡＤＭＩＮ "))).toBe("NAME_TAKEN");
    expect(await outcomeOf(redeem(token, "Cai", "short"))).toBe("BAD_INPUT");
    expect(
      await visitor.account.redeemLink({ token, name: "小蔡", password, timeZone: "Mars/Olympus" }),
    ).toMatchObject({ name: "小蔡", timeZone: null });
  });

  test("ends when it is revoked, or after a week", async () => {
    const revoked = await invite();
    const [listed] = await admin.api.members.invitations();
    await admin.api.members.revokeInvitation({ id: listed?.id ?? "" });
    expect(await outcomeOf(redeem(revoked, "Dee"))).toBe("LINK_INVALID");

    const token = await invite();
    clock.advance(7 * dayMs - 1);
    expect(await visitor.account.describeLink({ token })).not.toBeNull();
    clock.advance(1);
    expect(await outcomeOf(redeem(token, "Dee"))).toBe("LINK_INVALID");
    expect(await admin.api.members.invitations()).toEqual([]);
  });
});

describe("a reset link", () => {
  const issue = async (userId: string) => tokenIn((await admin.api.members.issueResetLink({ userId })).link);

  test("changes nothing until it is used, and then shuts out the old password, sessions and tokens", async () => {
    const { account, api, cookie } = await instance.signUp("Eli");
    const apiToken = (await api.account.issueToken({ name: "Script" })).token;
    const callers = () => Promise.all([whoIs(url, { cookie }), whoIs(url, bearer(apiToken))]);
    const token = await issue(account.id);
    expect(await visitor.account.describeLink({ token })).toEqual({ kind: "reset", name: "Eli" });
    expect(await callers()).toEqual(["Eli", "Eli"]);

    expect(await redeem(token, "Another name", "a newer password")).toEqual(account);

    expect(await callers()).toEqual([null, null]);
    expect((await signIn(url, "Eli", password)).code).toBe("WRONG_PASSWORD");
    expect((await signIn(url, "Eli", "a newer password")).cookie).not.toBe("");
    expect(await outcomeOf(redeem(token, "Eli"))).toBe("LINK_INVALID");
  });

  test("keeps the tokens of an account that is choosing its first password", async () => {
    const { id } = await wayfolk.accounts.addUser({ name: "Fay" });
    const { token } = await wayfolk.accounts.issueApiToken(id, { name: "Script", lifetimeDays: 1 });
    await redeem(await issue(id), "Fay");
    expect(await whoIs(url, bearer(token))).toBe("Fay");
  });

  test("ends when another is issued, or after a day", async () => {
    const { id } = await wayfolk.accounts.addUser({ name: "Gus" });
    const [older, newer] = [await issue(id), await issue(id)];
    expect(await outcomeOf(redeem(older, "Gus"))).toBe("LINK_INVALID");
    clock.advance(dayMs);
    expect(await outcomeOf(redeem(newer, "Gus"))).toBe("LINK_INVALID");
  });
});

test("an admin who is demoted cannot come back through a link made beforehand", async () => {
  const { account, api } = await instance.signUp("Hal", "admin");
  const links = [
    await api.members.invite({ role: "admin" }),
    await api.members.issueResetLink({ userId: admin.account.id }),
  ];
  await admin.api.members.setRole({ userId: account.id, role: "user" });
  expect(await sortedOutcomesOf(links.map(({ link }) => redeem(tokenIn(link), "Hal again")))).toEqual([
    "LINK_INVALID",
    "LINK_INVALID",
  ]);
});
