import type { AuditCategory } from "#contracts/audit.ts";
import type { Clock } from "../clock.ts";
import type { Transaction } from "../database/client.ts";
import { gathered } from "../database/gathered.ts";
import { Prisma } from "../generated/client.ts";
import { randomToken } from "../hash.ts";
import { type ChainLink, hashPayload, linkEnd } from "./chain.ts";

export interface AuditRecord {
  category: AuditCategory;
  type: string;
  causeId: string;
  payload: object;
}

/** `jsonb` refuses NUL and half a surrogate pair, and a stray one must not undo the change being recorded. */
function storableJson(payload: object): string {
  return JSON.stringify(payload).replace(
    /(\\\\)|\\u(?:0000|d[89a-f]..)/g,
    (_, backslash) => backslash ?? "\ufffd",
  );
}

const append = gathered<Omit<ChainLink, "seq"> & { json: string; salt: string; ending: string }>(
  '"chainId" uuid, category text, type text, "causeId" uuid, at timestamptz, "payloadHash" text, json text, salt text, ending text',
  Prisma.sql`
    WITH entry AS (
      INSERT INTO audit_entries ("chainId", seq, category, type, "causeId", at, payload, salt, "payloadHash", hash)
      SELECT "chainId", seq, category, type, "causeId", at, json::jsonb, salt, "payloadHash",
        encode(sha256(convert_to(format('["%s","%s",%s,%s', previous, "chainId", seq, ending), 'UTF8')), 'hex')
      FROM given, LATERAL (
        SELECT coalesce(max(seq), 0) + 1 AS seq, coalesce(max(hash), '') AS previous
        FROM audit_heads WHERE "chainId" = given."chainId"
      ) head
      RETURNING "chainId", seq, hash
    )
    INSERT INTO audit_heads ("chainId", seq, hash) SELECT * FROM entry
    ON CONFLICT ("chainId") DO UPDATE SET seq = excluded.seq, hash = excluded.hash`,
  ({ chainId }) => chainId,
);

/** Appends to an account's chain. The caller holds that account's lock. */
export async function recordAudit(
  tx: Transaction,
  clock: Clock,
  chainId: string,
  { category, type, causeId, payload }: AuditRecord,
): Promise<void> {
  const salt = randomToken();
  const json = storableJson(payload);
  const link = {
    chainId,
    category,
    type,
    causeId,
    at: clock.now(),
    payloadHash: hashPayload(salt, JSON.parse(json)),
  };
  await append(tx, { ...link, json, salt, ending: linkEnd(link) });
}
