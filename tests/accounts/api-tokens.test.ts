import { afterAll, expect, test } from "vitest";
import { runSql } from "../support/database.ts";
import { openChat, password, startInstance } from "../support/instance.ts";
import { outcomeOf } from "../support/outcome.ts";
import { bearer, tokenIn } from "./http.ts";

const dayMs = 86_400_000;
const instance = await startInstance();
const { url, clock } = instance;
const { api } = await instance.signUp("Ada", "admin");
afterAll(instance.close);

const statusWith = async (token: string) =>
  (await fetch(`${url}/v1/models`, { headers: bearer(token) })).status;

async function openStream(token: string) {
  const stream = (await (await instance.apiWith(bearer(token))).events.follow({}))[Symbol.asyncIterator]();
  await stream.next();
  return stream;
}

test("a token chats as its owner, who sees when it was last used", async () => {
  const { id, token } = await api.account.issueToken({ name: "Script" });
  const chat = await openChat(await instance.apiWith(bearer(token)));
  expect(await chat.say("Hello")).toMatchObject({ status: "complete" });
  expect((await api.chat.list({})).conversations).toMatchObject([{ id: chat.conversationId }]);
  expect(await api.account.tokens()).toContainEqual({
    id,
    name: "Script",
    scopes: ["chat"],
    lastUsedAt: clock.now().toISOString(),
    expiresAt: new Date(clock.now().getTime() + 30 * dayMs).toISOString(),
  });
});

test("a token without the chat scope cannot chat", async () => {
  const { id, token } = await api.account.issueToken({ name: "Unscoped" });
  await runSql(instance.config.databaseUrl, "UPDATE api_tokens SET scopes = '{}' WHERE id = $1", [id]);
  expect(await statusWith(token)).toBe(403);
  expect(await outcomeOf((await instance.apiWith(bearer(token))).chat.list({}))).toBe("FORBIDDEN");
});

test("a token ends on time, on a stream that is already open too, unless it was made to last", async () => {
  const { token } = await api.account.issueToken({ name: "Brief", lifetimeDays: 1 });
  const lasting = await api.account.issueToken({ name: "Lasting", lifetimeDays: null });
  const stream = await openStream(token);
  clock.advance(dayMs - 1);
  expect(await statusWith(token)).toBe(200);

  clock.advance(1);
  await openChat(api);
  expect(await outcomeOf(stream.next())).toBe("NOT_SIGNED_IN");
  expect([await statusWith(token), await statusWith(lasting.token)]).toEqual([401, 200]);
});

test("only its owner revokes a token, which ends its open streams", async () => {
  const { id, token } = await api.account.issueToken({ name: "Script" });
  const stream = await openStream(token);
  const other = await instance.signUp("Ben", "admin");
  expect(await other.api.account.tokens()).toEqual([]);
  expect(await outcomeOf(other.api.account.revokeToken({ id }))).toBe("NOT_FOUND");
  expect(await statusWith(token)).toBe(200);

  await api.account.revokeToken({ id });
  expect(await outcomeOf(stream.next())).toBe("NOT_SIGNED_IN");
  expect(await statusWith(token)).toBe(401);
});

test("the database holds no password, token or link that could be used", async () => {
  const { token } = await api.account.issueToken({ name: "A findable name" });
  const { link } = await api.members.invite({ role: "user" });
  const [{ everything }] = await runSql(
    instance.config.databaseUrl,
    "SELECT schema_to_xml('public', true, false, '')::text AS everything",
  );
  expect(everything).toContain("A findable name");
  for (const secret of [password, token, tokenIn(link)]) expect(everything).not.toContain(secret);
});
