import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { startInstance } from "../support/instance.ts";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";

const instance = await startInstance();
const { accounts } = instance.wayfolk;
const [ada, ben] = [await instance.signUp("Ada", "admin"), await instance.signUp("Ben")];
afterAll(instance.close);

test("a new role holds from the next request, with no new sign-in", async () => {
  const listAsBen = async () => outcomeOf((await ben.freshApi()).members.list({}));
  await ada.api.members.setRole({ userId: ben.account.id, role: "admin" });
  expect(await listAsBen()).toBe("ok");
  await ada.api.members.setRole({ userId: ben.account.id, role: "moderator" });
  expect(await listAsBen()).toBe("FORBIDDEN");
  expect(await outcomeOf(ada.api.members.setRole({ userId: randomUUID(), role: "user" }))).toBe("NOT_FOUND");
});

test("the last admin stays one, even when two demote each other at once", async () => {
  const demote = (api: typeof ada.api, userId: string) => api.members.setRole({ userId, role: "user" });
  expect(await outcomeOf(demote(ada.api, ada.account.id))).toBe("LAST_ADMIN");

  await ada.api.members.setRole({ userId: ben.account.id, role: "admin" });
  const bensApi = await ben.freshApi();
  const both = [demote(ada.api, ben.account.id), demote(bensApi, ada.account.id)];
  expect(await sortedOutcomesOf(both)).toEqual(["LAST_ADMIN", "ok"]);
});

test("members are searched as plain text, and paged without a gap", async () => {
  const names = Array.from({ length: 51 }, (_, n) => `100% Guest ${String(n).padStart(2, "0")}`);
  await Promise.all(names.map((name) => accounts.addUser({ name })));
  const first = await ada.api.members.list({ search: "%" });
  const second = await ada.api.members.list({ search: "% GUEST", cursor: first.nextCursor });
  expect([...first.members, ...second.members].map(({ name }) => name)).toEqual(names);
  expect(second.nextCursor).toBeNull();
});

test("two tabs that change different preferences both keep their change", async () => {
  const { api, account: seen, freshApi } = await instance.signUp("Cai");
  await Promise.all([
    api.account.update({ changes: { theme: "dark" }, seen: { ...seen } }),
    api.account.update({ changes: { locale: "zh-CN" }, seen: { ...seen } }),
  ]);
  expect(await (await freshApi()).account.me()).toMatchObject({ theme: "dark", locale: "zh-CN" });
});

test("a stale tab is told which field moved and changes nothing, unless it wants the same value", async () => {
  const { api, account: seen } = await instance.signUp("Dee");
  await api.account.update({ changes: { theme: "dark" }, seen: { ...seen } });

  await expect(
    api.account.update({ changes: { theme: "light", locale: "en" }, seen: { ...seen } }),
  ).rejects.toMatchObject({ cause: { code: "EDIT_CONFLICT", detail: "theme" } });
  expect(await api.account.update({ changes: { theme: "dark" }, seen: { ...seen } })).toMatchObject({
    theme: "dark",
    locale: null,
  });
});

test("preferences can take neither a role nor another person's name", async () => {
  const { api, account } = await instance.signUp("Eli");
  const update = (changes: object) => api.account.update({ changes, seen: { ...account } });
  expect(await outcomeOf(update({ name: "ada" }))).toBe("NAME_TAKEN");
  expect(await update({ name: "ELI", role: "admin" })).toMatchObject({ name: "ELI", role: "user" });
});
