import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";

const instance = await startInstance();
afterAll(instance.close);

const persona = (name: string, isDefault = false) => ({ id: randomUUID(), name, description: "", isDefault });

test("one persona at a time is the default, and a repeated request makes no second one", async () => {
  const { api } = await instance.signUp("Ilo");
  const [sailor, scribe] = [persona("Sailor", true), persona("Scribe", true)];
  for (const each of [sailor, scribe, scribe]) await api.personas.create(each);
  expect(await api.personas.list()).toEqual(
    expect.arrayContaining([{ ...sailor, isDefault: false }, scribe]),
  );

  await api.personas.update({ id: sailor.id, changes: { isDefault: true }, seen: { isDefault: false } });
  await api.personas.delete({ id: scribe.id });
  expect(await api.personas.list()).toEqual([sailor]);
});

test("two tabs may change different fields, and a clash is reported", async () => {
  const { api } = await instance.signUp("Noor");
  const seen = persona("Sailor");
  await api.personas.create(seen);
  const change = (changes: object) => outcomeOf(api.personas.update({ id: seen.id, changes, seen }));

  await change({ name: "Captain" });
  await change({ description: "Tall." });

  expect(await change({ name: "Mate" })).toBe("EDIT_CONFLICT");
  expect(await api.personas.list()).toMatchObject([{ name: "Captain", description: "Tall." }]);
});

test("another person's persona cannot be seen, changed, removed or taken over", async () => {
  const [owner, admin] = [await instance.signUp("Ada"), await instance.signUp("Root", "admin")];
  const seen = persona("Sailor");
  await owner.api.personas.create(seen);

  const attempts = [
    admin.api.personas.create({ ...seen, name: "Thief" }),
    admin.api.personas.update({ id: seen.id, changes: { name: "Thief" }, seen }),
    admin.api.personas.delete({ id: seen.id }),
  ];

  expect(await Promise.all(attempts.map(outcomeOf))).toEqual(attempts.map(() => "NOT_FOUND"));
  expect(await admin.api.personas.list()).toEqual([]);
  expect(await owner.api.personas.list()).toEqual([seen]);
});
