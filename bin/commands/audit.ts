import type { Command } from "commander";
import { WayfolkError } from "#contracts/errors.ts";
import { withInstance } from "../instance.ts";

export function registerAuditCommands(program: Command): void {
  program
    .command("audit")
    .description("work with the audit ledger")
    .command("verify")
    .description("check every account's hash chain")
    .action(async () => {
      const verdict = await withInstance((wayfolk) => wayfolk.verifyAudit());
      if (!verdict.intact) {
        throw new WayfolkError(
          "AUDIT_BROKEN",
          `Account ${verdict.chainId}, entry ${verdict.seq}: ${verdict.reason}.`,
        );
      }
      console.log(`${verdict.entries} entries checked.`);
    });
}
