-- CreateEnum
CREATE TYPE "LifeScope" AS ENUM ('relationship', 'world');

-- CreateEnum
CREATE TYPE "Cadence" AS ENUM ('off', 'low', 'medium', 'high');

-- CreateEnum
CREATE TYPE "HookState" AS ENUM ('pending', 'running', 'completed', 'failed', 'canceled', 'rescheduled', 'rejected');

-- CreateEnum
CREATE TYPE "HookOrigin" AS ENUM ('chat', 'life', 'user');

-- CreateEnum
CREATE TYPE "Track" AS ENUM ('chat', 'life');

-- CreateEnum
CREATE TYPE "Purse" AS ENUM ('chat', 'relationship', 'world');

-- AlterTable
ALTER TABLE "conversation_anchors" ALTER COLUMN "unread" DROP DEFAULT,
ALTER COLUMN "unread" TYPE INTEGER USING "unread"::int,
ALTER COLUMN "unread" SET DEFAULT 0;

-- AlterTable
ALTER TABLE "messages" ADD COLUMN     "hasHooks" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "proactive" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "workflows" ADD COLUMN     "localServer" TEXT,
ADD COLUMN     "track" "Track" NOT NULL DEFAULT 'chat';

-- CreateTable
CREATE TABLE "lives" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "scope" "LifeScope" NOT NULL,
    "cadence" "Cadence" NOT NULL DEFAULT 'off',
    "dailyTokens" INTEGER NOT NULL,
    "tickAt" TIMESTAMPTZ(3),
    "stimulus" TEXT,
    "turnAt" TIMESTAMPTZ(3),
    "turnHookId" UUID,
    "workflowId" UUID,
    "caughtUpAt" TIMESTAMPTZ(3),
    "heardAt" TIMESTAMPTZ(3),
    "heardIn" UUID,
    "unanswered" INTEGER NOT NULL DEFAULT 0,
    "tokenRatio" DOUBLE PRECISION NOT NULL DEFAULT 1,
    "replyScale" INTEGER NOT NULL DEFAULT 1,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "lives_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "hooks" (
    "id" UUID NOT NULL,
    "lifeId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "personaId" UUID,
    "conversationId" UUID,
    "seriesId" UUID NOT NULL,
    "slot" TEXT,
    "replyId" UUID,
    "undoneBy" UUID[],
    "origin" "HookOrigin" NOT NULL,
    "trigger" JSONB NOT NULL,
    "asked" BOOLEAN NOT NULL,
    "reason" TEXT NOT NULL,
    "messageIds" UUID[],
    "memoryIds" UUID[],
    "state" "HookState" NOT NULL,
    "ending" TEXT,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "wakeAt" TIMESTAMPTZ(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "failure" JSONB,
    "idleRuns" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "hooks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "journal_entries" (
    "id" UUID NOT NULL,
    "lifeId" UUID NOT NULL,
    "personaId" UUID,
    "conversationId" UUID,
    "serial" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "type" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "why" TEXT NOT NULL,
    "facts" JSONB NOT NULL,
    "messageId" UUID,
    "messageIds" UUID[],
    "memoryIds" UUID[],

    CONSTRAINT "journal_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "life_preferences" (
    "userId" UUID NOT NULL,
    "quietFrom" TEXT NOT NULL,
    "quietTo" TEXT NOT NULL,
    "dailyTokens" INTEGER NOT NULL,
    "mostUnanswered" INTEGER NOT NULL,

    CONSTRAINT "life_preferences_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "life_pause" (
    "id" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "life_pause_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "spending" (
    "userId" UUID NOT NULL,
    "day" TEXT NOT NULL,
    "agentId" UUID NOT NULL,
    "purse" "Purse" NOT NULL,
    "onInstanceKey" BOOLEAN NOT NULL,
    "tokens" BIGINT NOT NULL,
    "usd" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "spending_pkey" PRIMARY KEY ("userId","day","agentId","purse","onInstanceKey")
);

-- CreateIndex
CREATE INDEX "lives_tickAt_idx" ON "lives"("tickAt");

-- CreateIndex
CREATE UNIQUE INDEX "lives_userId_agentId_scope_key" ON "lives"("userId", "agentId", "scope");

-- CreateIndex
CREATE INDEX "hooks_conversationId_idx" ON "hooks"("conversationId");

-- CreateIndex
CREATE INDEX "hooks_lifeId_endedAt_idx" ON "hooks"("lifeId", "endedAt");

-- CreateIndex
CREATE INDEX "hooks_messageIds_idx" ON "hooks" USING GIN ("messageIds");

-- CreateIndex
CREATE INDEX "hooks_memoryIds_idx" ON "hooks" USING GIN ("memoryIds");

-- CreateIndex
CREATE INDEX "journal_entries_lifeId_serial_idx" ON "journal_entries"("lifeId", "serial");

-- CreateIndex
CREATE INDEX "journal_entries_conversationId_idx" ON "journal_entries"("conversationId");

-- CreateIndex
CREATE INDEX "journal_entries_messageIds_idx" ON "journal_entries" USING GIN ("messageIds");

-- CreateIndex
CREATE INDEX "journal_entries_memoryIds_idx" ON "journal_entries" USING GIN ("memoryIds");

-- AddForeignKey
ALTER TABLE "lives" ADD CONSTRAINT "lives_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lives" ADD CONSTRAINT "lives_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "agent_snapshots"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "hooks" ADD CONSTRAINT "hooks_lifeId_fkey" FOREIGN KEY ("lifeId") REFERENCES "lives"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "hooks" ADD CONSTRAINT "hooks_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "journal_entries" ADD CONSTRAINT "journal_entries_lifeId_fkey" FOREIGN KEY ("lifeId") REFERENCES "lives"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "journal_entries" ADD CONSTRAINT "journal_entries_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "life_preferences" ADD CONSTRAINT "life_preferences_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "spending" ADD CONSTRAINT "spending_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- No hook is in limbo: while it is open, a worker has a time to look at it.
ALTER TABLE hooks ADD CONSTRAINT hooks_open_until_ended
  CHECK ((state IN ('pending', 'running')) = ("wakeAt" IS NOT NULL) AND ("wakeAt" IS NULL) = ("endedAt" IS NOT NULL));
ALTER TABLE lives ADD CONSTRAINT lives_tick_while_on CHECK ((cadence = 'off') = ("tickAt" IS NULL));

CREATE UNIQUE INDEX lives_one_in_the_world ON lives ("agentId") WHERE scope = 'world';
CREATE UNIQUE INDEX hooks_one_open_run ON hooks ("seriesId") WHERE "wakeAt" IS NOT NULL;
CREATE UNIQUE INDEX hooks_once_a_slot ON hooks ("seriesId", slot) WHERE state = 'completed';
CREATE INDEX hooks_to_wake ON hooks ("wakeAt") WHERE "wakeAt" IS NOT NULL;
CREATE INDEX hooks_open ON hooks ("userId", "dueAt") WHERE "wakeAt" IS NOT NULL;
CREATE INDEX hooks_of_reply ON hooks ("replyId") WHERE "replyId" IS NOT NULL;
CREATE INDEX hooks_undone ON hooks USING GIN ("undoneBy") WHERE "undoneBy" <> '{}';
CREATE INDEX journal_kept ON journal_entries ("lifeId", serial) WHERE type = 'remembered';
