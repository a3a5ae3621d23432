import { randomUUID, scryptSync } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { type ApiCaller, callerFor, createHttpHandler } from "#api";
import { compose, prepareInstance } from "#compose";
import type { Role } from "#contracts/roles.ts";
import { type Clock, loadInstanceConfig } from "#platform";
import { createDatabase } from "./database.ts";
import { manualClock } from "./manual-clock.ts";
import { startScriptedModel } from "./scripted-model.ts";
import { signIn } from "./sign-in.ts";

export const password = "correct horse battery";
// A stored hash names its own cost. At the real one, signing up takes longer than most tests.
const quickHash = `scrypt$2$8$1$salt$${scryptSync(password, "salt", 32, { N: 2 }).toString("base64url")}`;

/**
 * The whole server but its pages, on its own database, with a scripted model as its default route. `env`
 * overrides any variable; an empty `WAYFOLK_MODEL_URL` leaves the instance without a model.
 */
export async function startInstance({
  env = {},
  realClock,
}: {
  env?: Record<string, string>;
  realClock?: Clock;
} = {}) {
  const model = await startScriptedModel();
  const clock = manualClock();
  const scratchDir = await mkdtemp(path.join(tmpdir(), "wayfolk-instance-"));
  const config = loadInstanceConfig({
    WAYFOLK_DATA: scratchDir,
    WAYFOLK_MODEL_URL: model.url,
    WAYFOLK_MODEL: "scripted",
    WAYFOLK_EMBEDDER: "none",
    WAYFOLK_LOG: "error",
    ...env,
    DATABASE_URL: env.DATABASE_URL ?? (await createDatabase()),
  });
  await prepareInstance(config, () => {});
  const wayfolk = await compose(config, realClock ?? clock);
  const server = createServer(
    createHttpHandler(wayfolk, (_request, response) => response.writeHead(404).end()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** The API as one request with these headers sees it. Take a new one after changing the account. */
  const apiWith = (headers: Record<string, string>) => callerFor(wayfolk, new Headers(headers));

  async function signUp(name: string, role: Role = "user", { memory = false, timeZone = undefined } = {}) {
    const account = await wayfolk.accounts.addUser({ name, role, memoryConsent: memory, timeZone });
    await wayfolk.platform.db.user.update({ where: { id: account.id }, data: { passwordHash: quickHash } });
    const { cookie } = await signIn(url, name, password);
    return { account, cookie, api: await apiWith({ cookie }), freshApi: () => apiWith({ cookie }) };
  }

  async function close() {
    server.close().closeAllConnections();
    await wayfolk.close();
    await model.close();
    await rm(scratchDir, { recursive: true });
  }

  return { wayfolk, config, url, model, clock, apiWith, signUp, close };
}

export type Instance = Awaited<ReturnType<typeof startInstance>>;

/** A new conversation, driven as a client would drive it. */
export async function openChat(api: ApiCaller, agentHandle = "mira") {
  const conversationId = randomUUID();
  await api.chat.start({ id: conversationId, agentHandle });
  const messages = async () => (await api.chat.thread({ conversationId })).messages;

  async function send(text: string, id = randomUUID()) {
    const parentId = (await messages()).at(-1)?.id ?? null;
    return (await api.chat.send({ id, conversationId, parentId, text })).replyId;
  }

  /** Waits for a reply to end, and returns it as it was stored. */
  async function ended(messageId: string) {
    await Array.fromAsync(await api.chat.follow({ messageId }));
    const [reply] = (await api.chat.thread({ conversationId, lastId: messageId })).messages.slice(-1);
    if (!reply) throw new Error("the reply was not stored");
    return reply;
  }

  return { conversationId, messages, send, ended, say: async (text: string) => ended(await send(text)) };
}
