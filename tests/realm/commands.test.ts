import { randomUUID } from "node:crypto";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { worldTruthSchema } from "#contracts/world.ts";
import { instanceActor, openRealm } from "#realm";
import { mira } from "../../prisma/starter/mira.ts";
import { oasis } from "../../prisma/starter/oasis.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";

const instance = await startInstance();
const { realm, runtime, platform } = instance.wayfolk;
afterAll(instance.close);

const truth = worldTruthSchema.parse(oasis.truth);
const placeKey = truth.places[0]?.key ?? "";
const person = () => ({ userId: randomUUID(), isAdmin: false });
const by = (actor: typeof instanceActor, idempotencyKey: string = randomUUID()) => ({
  actor,
  idempotencyKey,
});
const agentIn = (homeWorldSlug: string) => ({
  ...mira,
  handle: randomUUID(),
  homeWorldSlug,
  homePlaceKey: placeKey,
});
const dossierOf = async (agentId: string) =>
  (await realm.changedDossiers([])).find(({ id }) => id === agentId);
const historyOf = async (worldId: string) =>
  (await realm.readHistory(worldId)).map(({ type }) => type).reverse();

async function newWorld() {
  const [owner, slug] = [person(), randomUUID()];
  const { worldId } = await realm.createWorld(by(owner), { slug, truth });
  return { owner, slug, worldId };
}

test("releases are numbered without a gap, and an earlier one stays as it was", async () => {
  const { owner, slug, worldId } = await newWorld();
  const names = ["Spring", "Summer", "Autumn"];
  const published = await Promise.all(
    names.map((name) => realm.publishRelease(by(owner), { worldId, truth: { ...truth, name } })),
  );

  expect(published.map(({ release }) => release).sort()).toEqual([2, 3, 4]);
  const read = await Promise.all(published.map(({ release }) => realm.findWorld(slug, release)));
  expect(read.map((world) => world?.truth.name)).toEqual(names);
  expect((await realm.findWorld(slug, 1))?.truth).toEqual(truth);
  expect((await realm.findWorld(slug))?.release).toBe(4);
});

test.for([
  ["world_releases", "truth"],
  ["world_events", "event"],
  ["soul_versions", "soul"],
])("the database keeps %s append-only", async ([table, column]) => {
  for (const change of [
    `UPDATE realm.${table} SET ${column} = '{}'`,
    `DELETE FROM realm.${table}`,
    `TRUNCATE realm.${table}`,
  ]) {
    await expect(platform.pool.query(change)).rejects.toThrow("append-only");
  }
});

test("a new agent is present at its home, and the world's history says so", async () => {
  const { owner, slug, worldId } = await newWorld();
  const agent = agentIn(slug);
  const refusals = [
    realm.createAgent(by(owner), { ...agent, homePlaceKey: "nowhere" }),
    realm.createAgent(by(owner), { ...agent, handle: "mira" }),
  ];
  expect(await sortedOutcomesOf(refusals)).toEqual(["NAME_TAKEN", "NOT_FOUND"]);

  const { agentId } = await realm.createAgent(by(owner), agent);
  expect(await dossierOf(agentId)).toMatchObject({ worldId, placeKey, soulVersion: 1, release: 1 });
  expect(await realm.readHistory(worldId)).toMatchObject([
    { type: "agent.arrived", agentId, placeKey, at: instance.clock.now().toISOString() },
    { type: "world.published", release: 1 },
  ]);
});

test("history is read newest first, a page at a time", async () => {
  const { owner, worldId } = await newWorld();
  const join = () => realm.setWorldRole(by(owner), { worldId, userId: randomUUID(), role: "member" });
  for (let n = 0; n < 100; n++) await join();
  const page = await realm.readHistory(worldId);
  expect(page).toHaveLength(100);
  expect(await realm.readHistory(worldId, page.at(-1)?.id)).toMatchObject([{ type: "world.published" }]);
});

test("of two revisions of one Soul version one wins, and only the agent's owner may try", async () => {
  const { owner, slug } = await newWorld();
  const { agentId } = await realm.createAgent(by(owner), agentIn(slug));
  const revise = (actor: typeof instanceActor, voice: string) =>
    realm.reviseSoul(by(actor), { agentId, baseVersion: 1, soul: { ...mira.soul, voice } });

  const strangers = [person(), { ...person(), isAdmin: true }];
  expect(await sortedOutcomesOf(strangers.map((actor) => revise(actor, "Loud")))).toEqual([
    "FORBIDDEN",
    "FORBIDDEN",
  ]);
  const voices = ["Soft", "Dry"];
  const outcomes = await Promise.all(voices.map((voice) => outcomeOf(revise(owner, voice))));
  expect(outcomes.toSorted()).toEqual(["EDIT_CONFLICT", "ok"]);
  expect(await dossierOf(agentId)).toMatchObject({
    soulVersion: 2,
    soul: { voice: voices[outcomes.indexOf("ok")] },
  });
});

test("a new Soul version and a new release reach a conversation that is under way", async () => {
  const { owner, slug, worldId } = await newWorld();
  const agent = agentIn(slug);
  const { agentId } = await realm.createAgent(by(instanceActor), agent);
  await runtime.agents.syncRealm();
  const chat = await openChat((await instance.signUp("Ilo")).api, agent.handle);

  await realm.reviseSoul(by(instanceActor), {
    agentId,
    baseVersion: 1,
    soul: { ...mira.soul, voice: "Only rhymes." },
  });
  await realm.publishRelease(by(owner), { worldId, truth: { ...truth, premise: "It always snows." } });
  await runtime.agents.syncRealm();
  await chat.say("Hello");

  expect(instance.model.calls.at(-1)?.prompt).toContain("Only rhymes.");
  expect(instance.model.calls.at(-1)?.prompt).toContain("It always snows.");
});

test.for([
  ["owner", "ok", "ok"],
  ["creator", "ok", "FORBIDDEN"],
  ["moderator", "FORBIDDEN", "FORBIDDEN"],
  ["member", "FORBIDDEN", "FORBIDDEN"],
  [null, "FORBIDDEN", "FORBIDDEN"],
] as const)(
  "with the world role %s, building is %s and giving roles is %s",
  async ([role, building, giving]) => {
    const { owner, slug, worldId } = await newWorld();
    // Neither a role elsewhere nor an earlier one here counts.
    const { owner: actor } = await newWorld();
    await realm.setWorldRole(by(owner), { worldId, userId: actor.userId, role: "owner" });
    await realm.setWorldRole(by(owner), { worldId, userId: actor.userId, role });

    const attempts = [
      realm.publishRelease(by(actor), { worldId, truth }),
      realm.createAgent(by(actor), agentIn(slug)),
      realm.setWorldRole(by(actor), { worldId, userId: randomUUID(), role: "member" }),
    ];
    expect(await Promise.all(attempts.map(outcomeOf))).toEqual([building, building, giving]);
  },
);

test("every command, repeated at once or later, is done once and answered alike", async () => {
  const owner = person();
  async function repeatedly<Input, Result>(
    run: (command: ReturnType<typeof by>, input: Input) => Promise<Result>,
    input: Input,
  ) {
    const command = by(owner);
    const [first, second] = await Promise.all([run(command, input), run(command, input)]);
    expect([second, await run(command, input)]).toEqual([first, first]);
    return first;
  }

  const slug = randomUUID();
  const { worldId } = await repeatedly(realm.createWorld, { slug, truth });
  await repeatedly(realm.publishRelease, { worldId, truth });
  await repeatedly(realm.setWorldRole, { worldId, userId: randomUUID(), role: "member" });
  const { agentId } = await repeatedly(realm.createAgent, agentIn(slug));
  await repeatedly(realm.reviseSoul, { agentId, baseVersion: 1, soul: mira.soul });

  expect(await historyOf(worldId)).toEqual([
    "world.published",
    "world.published",
    "role.changed",
    "agent.arrived",
  ]);
  expect(await dossierOf(agentId)).toMatchObject({ soulVersion: 2, release: 2 });
});

test("a key belongs to one person's one request, and a refused command does not use it up", async () => {
  const [ada, ben] = [person(), person()];
  const create = (actor: typeof ada, slug: string) =>
    outcomeOf(realm.createWorld(by(actor, "key"), { slug, truth }));
  expect(await create(ada, "oasis")).toBe("NAME_TAKEN");
  expect(await create(ada, "first")).toBe("ok");
  expect(await create(ada, "second")).toBe("IDEMPOTENCY_KEY_REUSED");
  expect(await create(ben, "second")).toBe("ok");
});

test("a later version's starter content is added around what people have made", async () => {
  const { slug, worldId } = await newWorld();
  const renamed = { ...truth, name: "Starter" };
  const later = openRealm(platform, {
    worlds: ["oasis", slug, "newly-shipped"].map((each) => ({ slug: each, truth: renamed })),
    agents: [],
  });
  onTestFinished(later.close);

  expect((await later.findWorld("newly-shipped"))?.truth).toEqual(renamed);
  expect((await later.findWorld("oasis"))?.truth).toEqual(truth);
  expect(await later.findWorld(slug)).toEqual({ id: worldId, release: 1, truth });
});

test("processes that copy Realm's agents at the same moment do not trip over each other", async () => {
  const fresh = await startInstance();
  onTestFinished(fresh.close);
  const { agents } = fresh.wayfolk.runtime;
  // The window is narrow, so it takes many rounds to meet it.
  for (let round = 0; round < 100; round++) {
    await fresh.wayfolk.platform.db.agentSnapshot.deleteMany();
    await Promise.all(Array.from({ length: 4 }, () => agents.syncRealm()));
  }
  expect(await fresh.wayfolk.platform.db.agentSnapshot.count()).toBe(2);
});
