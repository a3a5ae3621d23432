export { type Accounts, createAccounts } from "./accounts/accounts.ts";
export { sessionLifetimeMs } from "./accounts/sessions.ts";
export { recordMemoryConsent, toAccount } from "./accounts/users.ts";
export { recordAudit } from "./audit/record-audit.ts";
export { verifyAudit } from "./audit/verify-audit.ts";
export { bindUseCases } from "./bind-use-cases.ts";
export type { Blobs } from "./blobs.ts";
export { type Clock, dayMs, fromNow, sleep, systemClock } from "./clock.ts";
export { addressOf, type Config, type InstanceConfig, loadConfig, loadInstanceConfig } from "./config.ts";
export {
  type Database,
  inAccount,
  lock,
  lockAccounts,
  type Transaction,
  transactionOptions,
} from "./database/client.ts";
export { gathered } from "./database/gathered.ts";
export { migrate, type SchemaName, schemaFolder } from "./database/migrate.ts";
export { openPool, prismaAdapter } from "./database/pool.ts";
export { insertRow, updateRow } from "./database/rows.ts";
export { type InAccount, shareTransactions } from "./database/share-transactions.ts";
export { downloadFile, type Watcher } from "./downloads/download-file.ts";
export { configuredHubUrl, HubRefusal } from "./downloads/hub.ts";
export { installOnce, installPackages } from "./downloads/install-packages.ts";
export { partialBytesOf, removePartials, sizeOf } from "./downloads/partial-files.ts";
export { toWayfolkError } from "./downloads/to-wayfolk-error.ts";
export { announce, type Change, changesSince, eventCursor, pruneEvents } from "./events/event-log.ts";
export {
  type AgentSnapshot,
  type Approval,
  type Brain as BrainRow,
  type ConversationAnchor,
  type HindsightPhase,
  type Hook,
  type JournalEntry as JournalRow,
  type Life,
  type Lorebook,
  type LoreEntry as LoreEntryRow,
  type Memory as MemoryRow,
  type MemoryCircle,
  type Message as MessageRow,
  type ModelRoute,
  Prisma,
  type Workflow,
} from "./generated/client.ts";
export { hashJson, sha256 } from "./hash.ts";
export { serveUntilStopped } from "./lifecycle.ts";
export { createLogger, type Logger } from "./log.ts";
export { type Outbound, openOutbound } from "./outbound.ts";
export { openPlatform, type Platform } from "./platform.ts";
export { Backoff } from "./processes/backoff.ts";
export { probePort } from "./processes/probe-port.ts";
export { chooseServerAccount, handOver, type ServerAccount } from "./processes/server-account.ts";
export { processQueue } from "./queues.ts";
export { refuseStaleEdit } from "./refuse-stale-edit.ts";
export { seededRandom } from "./seeded-random.ts";
export { Wakeup } from "./wakeup.ts";
