import type { AuditCategory } from "#contracts/audit.ts";
import type { Clock } from "../clock.ts";
import type { Transaction } from "../database/client.ts";
import { randomToken } from "../hash.ts";
import { chainStart, hashLink, hashPayload } from "./chain.ts";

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
  const head = (await tx.auditHead.findUnique({ where: { chainId } })) ?? chainStart;
  const salt = randomToken();
  const json = storableJson(payload);
  const payloadHash = hashPayload(salt, JSON.parse(json));
  const link = { chainId, seq: head.seq + 1, category, type, causeId, at: clock.now(), payloadHash };
  await tx.$executeRaw`
    WITH entry AS (
      INSERT INTO audit_entries ("chainId", seq, category, type, "causeId", at, payload, salt, "payloadHash", hash)
      VALUES (
        ${chainId}::uuid, ${link.seq}, ${category}, ${type}, ${causeId}::uuid, ${link.at}::timestamptz,
        ${json}::jsonb, ${salt}, ${payloadHash}, ${hashLink(head.hash, link)}
      )
      RETURNING "chainId", seq, hash
    )
    INSERT INTO audit_heads ("chainId", seq, hash) SELECT * FROM entry
    ON CONFLICT ("chainId") DO UPDATE SET seq = excluded.seq, hash = excluded.hash`;
}
