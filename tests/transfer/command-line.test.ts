import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { planImport } from "#contracts/import-plan.ts";
import { wayfolk } from "../launcher/npm-run.ts";
import { startInstance } from "../support/instance.ts";
import { header, jsonl, newMember, parseJsonl, said } from "./chat-files.ts";

const instance = await startInstance();
const { config } = instance;
const { account, api } = await newMember(instance);
afterAll(instance.close);

const run = (...args: string[]) =>
  wayfolk([...args, "--user", account.name], {
    WAYFOLK_DATA: config.dataDir,
    DATABASE_URL: config.databaseUrl,
  });

test("a SillyTavern folder comes in whole but for its bad file, and each chat goes to its own card", async () => {
  const folder = path.join(config.dataDir, "default-user");
  const wren = (description: string) => JSON.stringify({ name: "Wren", description, first_mes: "Hello." });
  const chat = (text: string) => jsonl({ ...header, character_name: "Wren" }, said("Wren", text));
  const files = {
    "characters/Wren.json": wren("A baker."),
    "characters/Wren1.json": wren("A smuggler."),
    "chats/Wren1/Night.jsonl": chat("No lights."),
    "chats/Wren1/Broken.jsonl": `${chat("Hush.")}\n{`,
    "worlds/Coast.json": JSON.stringify({ entries: { 0: { key: ["cove"], content: "Hidden." } } }),
    "backups/chat_wren.jsonl": chat("An old copy."),
    "secrets.json": wren("It would pass for a card."),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }

  const { code, stdout, stderr } = await run("import", folder, path.join(folder, "missing.png"));

  const items = parseJsonl(stdout.trimEnd());
  const agent = { kind: "agent", handle: expect.any(String), name: "Wren", greetings: 1, loreEntries: 0 };
  expect(items).toEqual([
    { kind: "lorebook", id: expect.any(String), loreEntries: 1 },
    agent,
    agent,
    { kind: "conversation", id: expect.any(String), messages: 1 },
  ]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/missing\.png: There is no such file.*Broken\.jsonl: .*Line 3 is not valid JSON/s);
  const [conversation] = (await api.chat.list({})).conversations;
  expect(await api.agents.views({ ids: [conversation?.agentId ?? ""], locale: "en" })).toMatchObject([
    { handle: items[2].handle },
  ]);

  const out = path.join(folder, "night.jsonl");
  const [toFile, toOutput] = await Promise.all([
    run("export", items[3].id, "--out", out),
    run("export", items[2].handle),
  ]);
  expect(toFile).toMatchObject({ code: 0, stdout: "" });
  expect(parseJsonl(readFileSync(out, "utf8"))[1]).toMatchObject({ mes: "No lights." });
  expect(JSON.parse(toOutput.stdout)).toMatchObject({
    spec: "chara_card_v3",
    data: { description: "A smuggler." },
  });
});

test("of a folder, only cards, lorebooks and chats are opened, with books first and chats last", () => {
  const wanted = [
    "st/data/ada/worlds/Coast.json",
    "loose/deep/Bo.CHARX",
    "st/data/ada/characters/Wren.png",
    "st/data/ada/group chats/1.jsonl",
  ];
  const unwanted = [
    "loose/notes.txt",
    "loose/._Bo.png",
    "loose/Settings.json",
    "st/data/ada/characters/Wren/joy.png",
    "st/data/ada/thumbnails/avatar/Wren.png",
    "st/data/ada/OpenAI Settings/Default.json",
    "st/data/ada/stats.json",
  ];
  const found = [...unwanted, ...wanted].sort().map((file) => ({ path: file, inFolder: true }));
  expect(planImport([...found, { path: "secrets.json", inFolder: false }]).map((file) => file.path)).toEqual(
    wanted,
  );
});
