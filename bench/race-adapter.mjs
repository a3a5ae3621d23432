// Wayfolk's side of the browser race against SillyTavern (see docs/performance.md). It runs on Node 20, and
// drives only what a user has: the command line and the pages.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const name = "Wayfolk";
export const composer = "textarea[name=message]";

const wayfolk = fileURLToPath(new URL("../bin/wayfolk.mjs", import.meta.url));
const account = { name: "User", password: "only for this race" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function serve(env) {
  const server = spawn(process.execPath, [wayfolk, "start"], { env, stdio: ["ignore", "pipe", "pipe"] });
  const end = () => server.kill();
  process.on("exit", end);
  let log = "";
  server.stderr.on("data", (text) => {
    log += text;
  });
  const closed = once(server, "close").then(() => process.off("exit", end));
  await Promise.race([
    once(server.stdout, "data"),
    closed.then(() => Promise.reject(new Error(`Wayfolk did not start: ${log.trim().split("\n").at(-1)}`))),
  ]);
  return async () => {
    end();
    await closed;
  };
}

/** Returns each chat's conversation id. A card's own book comes in with it. */
async function importFiles(env, { cards, chats }) {
  const run = async (...args) =>
    (await promisify(execFile)(process.execPath, [wayfolk, ...args], { env })).stdout;
  const importAll = async (items, ...options) => {
    const lines = await run("import", ...items.map(({ file }) => file), "--user", account.name, ...options);
    return lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  await run("user", "add", account.name, "--password", account.password);
  const agents = await importAll(cards);
  const ids = new Map();
  for (const card of cards) {
    const own = chats.filter((chat) => chat.card.file === card.file);
    if (own.length === 0) continue;
    const { handle } = agents.find((agent) => agent.name === card.name);
    for (const [place, { id }] of (await importAll(own, "--agent", handle)).entries())
      ids.set(own[place].id, id);
  }
  return ids;
}

/** A route made from these variables keeps 2,048 tokens of a 32k context for the reply, as the race asks. */
export async function start({ files, dataDir, modelUrl, model, contextTokens }) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // The shell may be set up for a real instance, which the race must never reach.
  const inherited = Object.entries(process.env).filter(
    ([variable]) => !/^WAYFOLK_(?!TOOLS|\w+_FROM)|(DATABASE|REDIS)_URL$/.test(variable),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PORT: String(port),
    WAYFOLK_DATA: dataDir,
    WAYFOLK_MODEL_URL: modelUrl,
    WAYFOLK_MODEL: model,
    WAYFOLK_MODEL_CONTEXT: String(contextTokens),
  };
  const stop = await serve(env);
  const ids = await importFiles(env, files).catch(async (error) => {
    await stop();
    throw error;
  });
  const pathOf = (chat) => `/chat/${ids.get(chat.id)}`;
  return {
    stop,
    chatUrl: (chat) => url + pathOf(chat),
    libraryButton: (page) => page.locator('a[href="/agents"]').first(),
    chatButton: (page, chat) => page.locator(`a[href="${pathOf(chat)}"]`).first(),
    async signIn(page) {
      await page.goto(`${url}/sign-in`, { waitUntil: "networkidle" });
      await page.fill("[name=name]", account.name);
      await page.fill("[name=password]", account.password);
      await page.keyboard.press("Enter");
      await page.waitForURL((address) => address.pathname !== "/sign-in");
    },
  };
}
