import { afterAll, expect, test, vi } from "vitest";
import { inAccount } from "#platform";
import { runSql } from "../support/database.ts";
import { password, startInstance } from "../support/instance.ts";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";
import { signIn } from "../support/sign-in.ts";
import { signOut, whoIs } from "./http.ts";

const instance = await startInstance();
const { url, clock, wayfolk } = instance;
afterAll(instance.close);

test("a name and a password match however they were typed, and a wrong one of either looks the same", async () => {
  await wayfolk.accounts.addUser({ name: "Zoë", password: "café au lait" });
  const { cookie } = await signIn(url, " ZOE\u0308", "cafe\u0301 au ｌａｉｔ");
  expect(await whoIs(url, { cookie })).toBe("Zoë");

  const refused = { cookie: "", code: "WRONG_PASSWORD" };
  expect(await signIn(url, "Zoë", "Café au lait")).toMatchObject(refused);
  expect(await signIn(url, "No\0body", "café au lait")).toMatchObject(refused);
});

test("an account without a password cannot be signed in to", async () => {
  await wayfolk.accounts.addUser({ name: "Script" });
  expect(await signIn(url, "Script", "")).toMatchObject({ cookie: "", code: "WRONG_PASSWORD" });
});

test("signing out ends that session on the server, with its event stream, and no other", async () => {
  const { api, cookie } = await instance.signUp("Ada");
  const phone = await signIn(url, "Ada", password);
  const stream = (await api.events.follow({}))[Symbol.asyncIterator]();
  await stream.next();

  await signOut(url, cookie);

  expect(await outcomeOf(stream.next())).toBe("NOT_SIGNED_IN");
  expect([await whoIs(url, { cookie }), await whoIs(url, { cookie: phone.cookie })]).toEqual([null, "Ada"]);
});

test("a session ends after 90 days, and a cookie that was altered is nobody's", async () => {
  const { cookie } = await instance.signUp("Ben");
  expect(await whoIs(url, { cookie: cookie.slice(0, -4) })).toBeNull();
  clock.advance(90 * 86_400_000 - 1);
  expect(await whoIs(url, { cookie })).toBe("Ben");
  clock.advance(1);
  expect(await whoIs(url, { cookie })).toBeNull();
});

test("changing the password needs the old one, and signs out every other browser", async () => {
  const { api, cookie } = await instance.signUp("Cai");
  const other = await signIn(url, "Cai", password);
  const next = "a newer password";
  expect(await outcomeOf(api.account.changePassword({ current: "a guess", next }))).toBe("WRONG_PASSWORD");

  await api.account.changePassword({ current: password, next });

  expect([await whoIs(url, { cookie }), await whoIs(url, { cookie: other.cookie })]).toEqual(["Cai", null]);
  expect((await signIn(url, "Cai", next)).cookie).not.toBe("");
});

test("a sign-in gets no session if the password is replaced while it is being checked", async () => {
  const { id } = await wayfolk.accounts.addUser({ name: "Dee", password });
  const waiting =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'";
  const { attempt } = await inAccount(wayfolk.platform.db, id, async (tx) => {
    await tx.user.update({ where: { id }, data: { passwordHash: null } });
    const attempt = signIn(url, "Dee", password);
    await vi.waitUntil(async () => (await runSql(instance.config.databaseUrl, waiting)).length, 20_000);
    return { attempt };
  });
  expect(await attempt).toMatchObject({ cookie: "", code: "WRONG_PASSWORD" });
});

test("a password gets ten guesses a minute, by any door, and other accounts are not held up", async () => {
  const { api } = await instance.signUp("Eli");
  const guesses = Array.from({ length: 12 }, (_, n) =>
    n % 2
      ? wayfolk.accounts.signIn("ELI", "a guess")
      : api.account.changePassword({ current: "a guess", next: password }),
  );
  expect((await sortedOutcomesOf(guesses)).filter((code) => code === "WRONG_PASSWORD")).toHaveLength(10);
  expect(await signIn(url, "Eli", password)).toMatchObject({ cookie: "", code: "TOO_MANY_ATTEMPTS" });
  expect((await instance.signUp("Fay")).cookie).not.toBe("");

  clock.advance(60_000);
  expect((await signIn(url, "Eli", password)).cookie).not.toBe("");
});
