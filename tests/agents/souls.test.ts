import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { limits } from "#contracts/limits.ts";
import { soulSchema } from "#contracts/soul.ts";
import { mutate } from "../accounts/http.ts";
import { openChat, startInstance } from "../support/instance.ts";
import { outcomeOf, sortedOutcomesOf } from "../support/outcome.ts";
import { routeSettings } from "../support/route-settings.ts";
import { createAgent, locale } from "./library.ts";

const instance = await startInstance();
const { api, account, cookie } = await instance.signUp("Ilo");
afterAll(instance.close);

test("namesakes get handles of their own, in any script", async () => {
  const names = ["Zoë d’Arc ✨", "林晓雨", "林晓雨", "Mira", "New", "★", randomUUID()];
  const handles = [];
  for (const name of names) handles.push((await createAgent(api, { name })).handle);
  expect(handles.join(" ")).toMatch(
    /^zoe-darc linxiaoyu linxiaoyu-\w{4} mira-\w{4} new-\w{4} agent [\w-]{32}$/,
  );
  const racing = await Promise.all(Array.from({ length: 5 }, () => createAgent(api, { name: "Pip" })));
  expect(new Set(racing.map(({ handle }) => handle)).size).toBe(5);
});

test("creating twice with one id makes one agent", async () => {
  const create = () => api.agents.create({ id, soul: { name: "Once" } });
  const id = randomUUID();
  const [first, second] = await Promise.all([create(), create()]);
  expect([second, await create()]).toEqual([first, first]);
  expect(await api.agents.list({ locale, words: "once" })).toHaveLength(1);
});

test("a saved Soul reaches the very next turn", async () => {
  const agent = await createAgent(api, { name: "Wren", description: "Wears a red cloak." });
  const chat = await openChat(api, agent.handle);
  await agent.revise({ description: "Wears a grey cloak." });
  await chat.say("Hello");
  expect(instance.model.calls.at(-1)?.prompt).toContain("grey cloak");
});

test("editors of different fields are merged, even at once and within a translation", async () => {
  const chinese = { name: "鹪鹩", voice: "轻声" };
  const agent = await createAgent(api, { name: "Wren", translations: { "zh-CN": chinese } });
  const save = await agent.open();
  await Promise.all([
    save({ voice: "Dry" }),
    save({ greetings: ["Hello"] }),
    save({ translations: { "zh-CN": { ...chinese, voice: "大声" } } }),
    save({ translations: { "zh-CN": { ...chinese, manner: "温和" } } }),
  ]);
  expect(await agent.read()).toMatchObject({
    version: 5,
    soul: {
      voice: "Dry",
      greetings: ["Hello"],
      translations: { "zh-CN": { voice: "大声", manner: "温和" } },
    },
  });
});

test("a stale change to the same field is reported by name, and a repeated save adds no version", async () => {
  const agent = await createAgent(api);
  const save = await agent.open();
  const note = { text: "Whisper.", depth: 2, role: "user" } as const;
  await save({ voice: "Dry", note });
  await save({ voice: "Dry", note });
  await expect(save({ voice: "Soft", manner: "Shy" })).rejects.toMatchObject({
    cause: { code: "EDIT_CONFLICT", detail: "voice" },
  });
  expect(await agent.read()).toMatchObject({ version: 2, soul: { voice: "Dry", manner: "" } });
});

test("history names what changed, a diff shows how, and a restore is a new version", async () => {
  const { agentId, revise, read } = await createAgent(api, {
    name: "Wren",
    voice: "A red cloak. 她很安静。",
  });
  await revise({ voice: "A grey cloak. 她不安静。", tags: ["smuggler"] });
  const diff = await api.agents.diff({ agentId, from: 1, to: 2 });
  const marks = { kept: "", added: "+", removed: "-" };
  expect(
    diff.find(({ path }) => path === "voice")?.pieces.map(({ change, text }) => marks[change] + text),
  ).toEqual(["A ", "-red", "+grey", " cloak. 她", "-很", "+不", "安静。"]);

  await api.agents.restore({ agentId, version: 1 });
  expect(await read()).toMatchObject({ version: 3, soul: { voice: "A red cloak. 她很安静。", tags: [] } });
  const history = await api.agents.history({ agentId });
  expect(history).toMatchObject([{ restoredFrom: 1 }, { version: 2, restoredFrom: null }, { version: 1 }]);
  expect(history[1]?.changed.toSorted()).toEqual(["tags", "voice"]);
  expect(await api.agents.history({ agentId, cursor: 2 })).toMatchObject([{ version: 1 }]);
  expect(await outcomeOf(api.agents.restore({ agentId, version: 9 }))).toBe("NOT_FOUND");
});

test("a diff's pieces spell both versions, however much changed", async () => {
  const { agentId, revise } = await createAgent(api);
  const rewritten = (word: string) => Array.from({ length: 2000 }, (_, at) => word + at).join("\n");
  const texts = await fc.sample(fc.string({ unit: fc.constantFrom("a", "b ", "\n", "猫", "😀", ".") }), {
    seed: 3,
    numRuns: 8,
  });
  let before = "";
  for (const voice of [...texts.map((text, at) => text + at), rewritten("x"), rewritten("y")]) {
    const { version } = await revise({ voice });
    const [{ pieces = [] } = {}] = await api.agents.diff({ agentId, from: version - 1, to: version });
    const without = (change: string) =>
      pieces.flatMap((piece) => (piece.change === change ? [] : piece.text)).join("");
    expect([without("added"), without("removed")]).toEqual([before, voice]);
    before = voice;
  }
});

test("a Soul up to its limit is saved over HTTP, and one past it is refused by name", async () => {
  const { agentId, read } = await createAgent(api);
  const save = (bytes: number) =>
    mutate(
      instance.url,
      "agents.revise",
      { agentId, baseVersion: 1, soul: { name: "Wren", greetings: ["猫".repeat(bytes / 3)] } },
      { cookie },
    );
  const refusal = await save(limits.soulBytes);
  expect([refusal.status, (await refusal.json()).error.message]).toEqual([
    413,
    expect.stringContaining("2 MiB"),
  ]);
  expect((await save(limits.soulBytes - 1000)).status).toBe(200);
  expect((await read()).version).toBe(2);
});

test("the library is searched by name, Latin spelling and tag, a page at a time", async () => {
  const { api } = await instance.signUp("Ada");
  await createAgent(api, { name: "白露", tags: ["Wuxia", "Rain"], greetings: ["<b>你好</b>"] });
  await createAgent(api, { name: "Bram 100%", tags: ["rain"], greetings: ["<START> Hello, <USER>."] });
  const names = async (search: object) =>
    (await api.agents.list({ locale, ...search })).map(({ name }) => name);

  expect(await names({})).toEqual(["白露", "Bram 100%", "Mira", "Yuki"]);
  expect(await names({ cursor: 1, limit: 2 })).toEqual(["Bram 100%", "Mira"]);
  for (const words of ["露", "ＢＡＩ lu", "wuxia"]) expect(await names({ words })).toEqual(["白露"]);
  expect(await names({ words: "%" })).toEqual(["Bram 100%"]);
  expect(await names({ tags: ["RAIN", "wuxia"] })).toEqual(["白露"]);
  expect(await names({ scope: "shared" })).toEqual(["Mira", "Yuki"]);
  expect(await api.agents.list({ locale, scope: "mine" })).toMatchObject([
    { usesHtml: true },
    { usesHtml: false },
  ]);
  expect(await api.agents.survey()).toEqual({
    size: 4,
    tags: [
      { tag: "rain", count: 2 },
      { tag: "wuxia", count: 1 },
    ],
  });
});

test("a Brain is one user's own, takes only their routes, and leaves the Soul as it was", async () => {
  const { agentId, read } = await createAgent(api);
  await api.agents.share({ agentId, shared: true });
  const admin = await instance.signUp("Root", "admin");
  const route = await admin.api.models.create({ settings: routeSettings(instance.model.url) });
  const before = await read();
  const seen = await api.agents.brain({ agentId });
  const change = (changes: object, by = api) => by.agents.changeBrain({ agentId, changes, seen });

  await change({ routeId: route.id }, admin.api);
  expect(await outcomeOf(change({ backgroundRouteId: route.id }))).toBe("NOT_FOUND");
  await change({ sampler: { temperature: 0.4 } });
  expect(await sortedOutcomesOf([change({ replyTokens: 100 }), change({ replyTokens: 200 })])).toEqual([
    "EDIT_CONFLICT",
    "ok",
  ]);
  expect(await api.agents.brain({ agentId })).toMatchObject({ routeId: null, sampler: { temperature: 0.4 } });
  expect(await admin.api.agents.brain({ agentId })).toEqual({ ...seen, routeId: route.id });
  expect(await read()).toEqual(before);
});

test("every change is audited, and announced to its owner's pages", async () => {
  const lastEventId = String(await api.events.cursor());
  const { agentId, revise } = await createAgent(api);
  await revise({ voice: "Dry" });
  await api.agents.restore({ agentId, version: 1 });
  await api.agents.share({ agentId, shared: true });
  await api.agents.delete({ agentId });
  await api.agents.keep({ agentId });

  const entries = await instance.wayfolk.platform.db.auditEntry.findMany({
    where: { chainId: account.id, causeId: agentId },
    orderBy: { seq: "asc" },
  });
  expect(entries.map(({ type }) => type).join(" ")).toBe(
    "agent.created soul.revised soul.restored agent.shared agent.deleted agent.restored",
  );
  expect(await instance.wayfolk.verifyAudit()).toMatchObject({ intact: true });
  const frames = (await api.events.follow({ lastEventId }))[Symbol.asyncIterator]();
  expect(JSON.stringify(await frames.next())).toContain('"libraryChanged":true');
  await frames.return?.();
});

test("a sync that read Realm before an edit does not undo the edit", async ({ onTestFinished }) => {
  const { realm, runtime } = instance.wayfolk;
  const { agentId, revise, read } = await createAgent(api);
  const command = { actor: { userId: account.id, isAdmin: false }, idempotencyKey: randomUUID() };
  await realm.reviseSoul(command, {
    agentId,
    baseVersion: 1,
    soul: soulSchema.parse({ name: "Wren", voice: "Old" }),
  });
  const { changedDossiers } = realm;
  onTestFinished(() => void Object.assign(realm, { changedDossiers }));
  // Realm's answer is held up on its way while the owner saves.
  realm.changedDossiers = async (...request) => {
    realm.changedDossiers = changedDossiers;
    const answer = await changedDossiers(...request);
    await revise({ manner: "New" });
    return answer;
  };
  await runtime.agents.syncRealm();
  expect(await read()).toMatchObject({ version: 3, soul: { voice: "Old", manner: "New" } });
});
