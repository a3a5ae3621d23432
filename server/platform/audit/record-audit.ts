import type { AuditCategory } from "#contracts/audit.ts";
import type { Clock } from "../clock.ts";
import type { Transaction } from "../database/client.ts";
import { write } from "../database/write.ts";
import { Prisma } from "../generated/client.ts";
import { randomToken } from "../hash.ts";
import { hashLinkInSql, hashPayload } from "./chain.ts";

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
  await write(tx, {
    audit_head: Prisma.sql`
      INSERT INTO audit_heads AS head VALUES (${chainId}::uuid, 1, ${hashLinkInSql(Prisma.raw("''"), Prisma.raw("1"), link)})
      ON CONFLICT ("chainId") DO UPDATE
        SET seq = head.seq + 1, hash = ${hashLinkInSql(Prisma.raw("head.hash"), Prisma.raw("head.seq + 1"), link)}
      RETURNING seq, hash`,
    audit_entry: Prisma.sql`
      INSERT INTO audit_entries ("chainId", seq, category, type, "causeId", at, payload, salt, "payloadHash", hash)
      SELECT ${chainId}::uuid, seq, ${category}, ${type}, ${causeId}::uuid, ${link.at}::timestamptz,
        ${json}::text::jsonb, ${salt}, ${link.payloadHash}, hash
      FROM audit_head RETURNING 1`,
  });
}
