// A mistyped address is reported here in one line, not later by every connection of every process.
import { Client } from "pg";
import { WayfolkError } from "#contracts/errors.ts";
import { messageOf } from "./bootstrap/report.mjs";
import { oldestPostgresMajor } from "./postgres/find-postgres.ts";

const timeoutMs = 8000;

/** The drivers' messages name a host or a user at most, never the URL with its password. */
const unusable = (variable: string, cause: unknown) =>
  new WayfolkError("BAD_CONFIG", `${variable} cannot be used: ${messageOf(cause).replace(/\.$/, "")}.`);

export async function checkDatabase(url: string): Promise<void> {
  let client: Client | undefined;
  try {
    client = new Client({
      connectionString: url,
      connectionTimeoutMillis: timeoutMs,
      query_timeout: timeoutMs,
    });
    // A lost connection also fails the query below, which is where it is handled.
    client.on("error", () => {});
    await client.connect();
    const { rows } = await client.query<{ major: number; encoding: string }>(
      "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
    );
    for (const { major, encoding } of rows) {
      if (major < oldestPostgresMajor) {
        throw new Error(
          `the server is PostgreSQL ${major}, and Wayfolk needs ${oldestPostgresMajor} or later`,
        );
      }
      if (encoding !== "UTF8")
        throw new Error(`the database's encoding is ${encoding}, and Wayfolk needs UTF8`);
    }
  } catch (error) {
    throw unusable("DATABASE_URL", error);
  } finally {
    void client?.end();
  }
}

export async function checkRedis(url: string): Promise<void> {
  const { Redis } = await import("ioredis");
  let redis: InstanceType<typeof Redis> | undefined;
  // The event has the cause; the rejection says only that the connection is closed.
  let cause: unknown;
  try {
    redis = new Redis(url, {
      connectTimeout: timeoutMs,
      commandTimeout: timeoutMs,
      retryStrategy: () => null,
    });
    redis.on("error", (error) => {
      cause ??= error;
    });
    await redis.ping();
  } catch (error) {
    throw unusable("REDIS_URL", cause ?? error);
  } finally {
    redis?.disconnect();
  }
}
