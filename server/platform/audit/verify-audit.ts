import type { AuditVerdict } from "#contracts/audit.ts";
import type { Transaction } from "../database/client.ts";
import type { Platform } from "../platform.ts";
import { chainStart, hashLink, hashPayload } from "./chain.ts";

const pageSize = 2000;
const longestRunMs = 60 * 60 * 1000;

/** Checks every chain as of one moment, so that it can run beside writers. */
export function verifyAudit({ db }: Platform): Promise<AuditVerdict> {
  return db.$transaction(
    async (tx) => {
      // Every account has a chain from its first moment, so one that was removed whole is noticed too.
      const chains = await tx.$queryRaw<{ id: string }[]>`
        SELECT id FROM users UNION SELECT "chainId" FROM audit_heads UNION SELECT "chainId" FROM audit_entries`;
      let entries = 0;
      for (const { id } of chains) {
        const verdict = await verifyChain(tx, id);
        if (!verdict.intact) return verdict;
        entries += verdict.entries;
      }
      return { intact: true, entries };
    },
    { isolationLevel: "RepeatableRead", timeout: longestRunMs },
  );
}

async function verifyChain(tx: Transaction, chainId: string): Promise<AuditVerdict> {
  const broken = (seq: number, reason: string): AuditVerdict => ({ intact: false, chainId, seq, reason });
  let last = chainStart;
  for (let more = true; more; ) {
    const page = await tx.auditEntry.findMany({
      // The first page has no lower bound, so that an entry slipped in before the start is seen.
      where: { chainId, seq: last === chainStart ? undefined : { gt: last.seq } },
      orderBy: { seq: "asc" },
      take: pageSize,
    });
    for (const entry of page) {
      if (entry.seq !== last.seq + 1) return broken(last.seq + 1, "the entry is missing");
      if (entry.hash !== hashLink(last.hash, entry)) return broken(entry.seq, "the entry was changed");
      const erased = entry.salt === null && entry.payload === null;
      if (!erased && entry.payloadHash !== hashPayload(entry.salt ?? "", entry.payload)) {
        return broken(entry.seq, "its payload was changed");
      }
      last = entry;
    }
    more = page.length === pageSize;
  }
  const head = await tx.auditHead.findUnique({ where: { chainId } });
  if (!head || head.seq > last.seq || last.seq === 0)
    return broken(last.seq + 1, "the chain's end is missing");
  if (head.seq !== last.seq || head.hash !== last.hash)
    return broken(last.seq, "the chain does not end where it should");
  return { intact: true, entries: last.seq };
}
