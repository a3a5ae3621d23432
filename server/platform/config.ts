import path from "node:path";
import envPaths from "env-paths";
import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";

const httpUrl = z
  .url({
    protocol: /^https?$/,
    error: "must be an address that starts with http:// or https://",
  })
  .regex(/^\w+:\/\/[^/@?]+(\/[^?]*)?$/, "must not hold a password or a query");
const postgresUrl = z
  .string()
  .refine(
    (value) => /^postgres(ql)?:\/\//.test(value) && URL.canParse(value.replace("@/", "@localhost/")),
    "must look like postgres://user:password@host:5432/database",
  );
const wholeNumber = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};

const environmentSchema = z
  .object({
    PORT: wholeNumber(1, 65_535).default(3000),
    WAYFOLK_HOST: z.string().default("127.0.0.1"),
    WAYFOLK_URL: httpUrl.optional(),
    WAYFOLK_DATA: z.string().default(envPaths("wayfolk", { suffix: "" }).data),
    WAYFOLK_LOG: z.enum(["debug", "info", "warn", "error", "silent"]).default("warn"),
    WAYFOLK_SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
    WAYFOLK_MODEL_URL: httpUrl.optional(),
    WAYFOLK_MODEL: z.string().optional(),
    WAYFOLK_MODEL_KEY: z.string().optional(),
    WAYFOLK_MODEL_CONTEXT: wholeNumber(1024, 10_000_000).optional(),
    WAYFOLK_EMBEDDER: z.string().optional(),
    DATABASE_URL: postgresUrl.optional(),
    REALM_DATABASE_URL: postgresUrl.optional(),
    REDIS_URL: z.url({ protocol: /^rediss?$/, error: "must look like redis://host:6379" }).optional(),
  })
  .refine((env) => !env.WAYFOLK_MODEL_URL || env.WAYFOLK_MODEL, {
    path: ["WAYFOLK_MODEL"],
    error: "must name the model when WAYFOLK_MODEL_URL is set",
  })
  .refine((env) => env.WAYFOLK_MODEL_URL || !env.WAYFOLK_MODEL_KEY, {
    path: ["WAYFOLK_MODEL_URL"],
    error: "must say where the model is when WAYFOLK_MODEL_KEY is set",
  });

export interface Config {
  port: number;
  host: string;
  /** The origin that people type, when it differs from the bind address. */
  publicUrl: string | undefined;
  dataDir: string;
  logLevel: string;
  secret: string | undefined;
  /** Unset when the instance runs its private Postgres. */
  databaseUrl: string | undefined;
  realmDatabaseUrl: string | undefined;
  redisUrl: string | undefined;
  model: { baseUrl: string; name: string; apiKey?: string; contextTokens?: number } | undefined;
  /** `none`, or the folder of an ONNX model. Unset, the admin chooses from the catalog. */
  embedder: string | undefined;
}

export function loadConfig(environment: NodeJS.ProcessEnv | Record<string, string | undefined>): Config {
  // Compose files and shells often pass an unset variable as an empty one.
  const given = Object.entries(environment).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const parsed = environmentSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const causes = parsed.error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}.`);
    throw new WayfolkError("BAD_CONFIG", causes.join(" "));
  }
  const env = parsed.data;
  return {
    port: env.PORT,
    host: env.WAYFOLK_HOST,
    publicUrl: env.WAYFOLK_URL && new URL(env.WAYFOLK_URL).origin,
    dataDir: path.resolve(env.WAYFOLK_DATA),
    logLevel: env.WAYFOLK_LOG,
    secret: env.WAYFOLK_SECRET,
    databaseUrl: env.DATABASE_URL,
    realmDatabaseUrl: env.REALM_DATABASE_URL,
    redisUrl: env.REDIS_URL,
    embedder: env.WAYFOLK_EMBEDDER,
    model:
      env.WAYFOLK_MODEL_URL && env.WAYFOLK_MODEL
        ? {
            baseUrl: env.WAYFOLK_MODEL_URL,
            name: env.WAYFOLK_MODEL,
            apiKey: env.WAYFOLK_MODEL_KEY,
            contextTokens: env.WAYFOLK_MODEL_CONTEXT,
          }
        : undefined,
  };
}

/** The settings of an instance whose database is known, private or not. */
export type InstanceConfig = Config & { databaseUrl: string };

/** For the processes that the launcher starts, which it always hands a database. */
export function loadInstanceConfig(environment: NodeJS.ProcessEnv): InstanceConfig {
  const { databaseUrl, ...config } = loadConfig(environment);
  if (!databaseUrl)
    throw new WayfolkError("BAD_CONFIG", "DATABASE_URL is not set. Start Wayfolk with `npm start`.");
  return { ...config, databaseUrl };
}

/** The address to print in links. */
export function addressOf({ publicUrl, host, port }: Config): string {
  if (publicUrl) return publicUrl;
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}
