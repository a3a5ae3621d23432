-- CreateEnum
CREATE TYPE "MemoryBank" AS ENUM ('AGENT_CORE', 'AGENT_DYADIC', 'WORLD_SHARED');

-- CreateEnum
CREATE TYPE "MemoryKind" AS ENUM ('episodic', 'semantic', 'observational');

-- CreateEnum
CREATE TYPE "MemoryOrigin" AS ENUM ('message', 'sidecar', 'consolidation', 'user', 'outside', 'realm');

-- CreateEnum
CREATE TYPE "Withdrawal" AS ENUM ('forgotten', 'invalidated', 'deleted');

-- CreateEnum
CREATE TYPE "Replication" AS ENUM ('pending', 'synced', 'conflict', 'invalidated');

-- AlterEnum
ALTER TYPE "ConversationKind" ADD VALUE 'offTheRecord';

-- AlterTable
ALTER TABLE "conversation_anchors" ADD COLUMN     "learnFacts" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "learningFrom" INTEGER;

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "memoryAnswered" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "messages" ADD COLUMN     "forgotten" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "memoryIds" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "offTheRecord" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "withheld" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "memory_reports" (
    "id" UUID NOT NULL,
    "memoryId" UUID NOT NULL,
    "reporterId" UUID NOT NULL,
    "reason" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "closedAt" TIMESTAMPTZ(3),

    CONSTRAINT "memory_reports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "moderator_actions" (
    "id" UUID NOT NULL,
    "moderatorId" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "memoryIds" UUID[],
    "userIds" UUID[],
    "messageIds" UUID[],
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "moderator_actions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memory_circles" (
    "id" UUID NOT NULL,
    "agentId" UUID,
    "userId" UUID,
    "personaId" UUID,
    "storyId" UUID,
    "worldId" UUID,
    "head" INTEGER NOT NULL DEFAULT 0,
    "generation" INTEGER NOT NULL DEFAULT 0,
    "consolidateAt" TIMESTAMPTZ(3),

    CONSTRAINT "memory_circles_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memories" (
    "id" UUID NOT NULL,
    "circleId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "userId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "worldId" UUID NOT NULL,
    "bank" "MemoryBank" NOT NULL,
    "kind" "MemoryKind" NOT NULL,
    "origin" "MemoryOrigin" NOT NULL,
    "text" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "days" JSONB NOT NULL DEFAULT '[]',
    "speaker" "Speaker",
    "speakerName" TEXT,
    "conversationId" UUID,
    "messageId" UUID,
    "depth" INTEGER,
    "exchange" TEXT,
    "passedOver" BOOLEAN NOT NULL DEFAULT false,
    "claim" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "corrected" BOOLEAN NOT NULL DEFAULT false,
    "belief" JSONB,
    "unreviewed" BOOLEAN NOT NULL DEFAULT false,
    "unmined" BOOLEAN NOT NULL DEFAULT false,
    "candidate" BOOLEAN NOT NULL DEFAULT false,
    "withdrawnAt" TIMESTAMPTZ(3),
    "withdrawal" "Withdrawal",
    "silenced" BOOLEAN NOT NULL DEFAULT false,
    "traces" TEXT[],
    "version" INTEGER NOT NULL DEFAULT 1,
    "replication" "Replication" NOT NULL DEFAULT 'pending',
    "realmStamps" TEXT[],
    "replicateAt" TIMESTAMPTZ(3),

    CONSTRAINT "memories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memory_sources" (
    "memoryId" UUID NOT NULL,
    "sourceId" UUID NOT NULL,
    "direct" BOOLEAN NOT NULL,

    CONSTRAINT "memory_sources_pkey" PRIMARY KEY ("memoryId","sourceId")
);

-- CreateTable
CREATE TABLE "memory_settings" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "engine" JSONB NOT NULL DEFAULT '{}',
    "realmCursor" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "memory_settings_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "memory_reports_memoryId_idx" ON "memory_reports"("memoryId");

-- CreateIndex
CREATE INDEX "memory_reports_closedAt_id_idx" ON "memory_reports"("closedAt", "id");

-- CreateIndex
CREATE INDEX "moderator_actions_moderatorId_at_idx" ON "moderator_actions"("moderatorId", "at");

-- CreateIndex
CREATE INDEX "memory_circles_consolidateAt_idx" ON "memory_circles"("consolidateAt");

-- CreateIndex
CREATE UNIQUE INDEX "memory_circles_audience" ON "memory_circles"("userId", "agentId", "personaId", "storyId", "worldId") NULLS NOT DISTINCT;

-- CreateIndex
CREATE UNIQUE INDEX "memories_messageId_key" ON "memories"("messageId");

-- CreateIndex
CREATE INDEX "memories_circleId_seq_idx" ON "memories"("circleId", "seq");

-- CreateIndex
CREATE INDEX "memories_circleId_topic_at_idx" ON "memories"("circleId", "topic", "at");

-- CreateIndex
CREATE INDEX "memories_circleId_claim_idx" ON "memories"("circleId", "claim");

-- CreateIndex
CREATE INDEX "memories_userId_agentId_at_id_idx" ON "memories"("userId", "agentId", "at", "id");

-- CreateIndex
CREATE INDEX "memories_at_id_idx" ON "memories"("at", "id");

-- CreateIndex
CREATE INDEX "memories_conversationId_depth_idx" ON "memories"("conversationId", "depth");

-- CreateIndex
CREATE INDEX "memory_sources_sourceId_idx" ON "memory_sources"("sourceId");

-- CreateIndex
CREATE INDEX "agent_snapshots_worldId_idx" ON "agent_snapshots"("worldId");

-- AddForeignKey
ALTER TABLE "memory_reports" ADD CONSTRAINT "memory_reports_reporterId_fkey" FOREIGN KEY ("reporterId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memory_circles" ADD CONSTRAINT "memory_circles_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "agent_snapshots"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memories" ADD CONSTRAINT "memories_circleId_fkey" FOREIGN KEY ("circleId") REFERENCES "memory_circles"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memories" ADD CONSTRAINT "memories_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "agent_snapshots"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memory_sources" ADD CONSTRAINT "memory_sources_memoryId_fkey" FOREIGN KEY ("memoryId") REFERENCES "memories"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memory_sources" ADD CONSTRAINT "memory_sources_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "memories"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- CreateTable
CREATE TABLE "notices" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "content" JSONB NOT NULL,
    "seen" BOOLEAN NOT NULL DEFAULT false,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "notices_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "notices_userId_id_idx" ON "notices"("userId", "id");

-- AddForeignKey
ALTER TABLE "notices" ADD CONSTRAINT "notices_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Few rows are in any of these states, so the indexes stay small.
CREATE INDEX memories_pinned ON memories ("circleId") WHERE pinned;
CREATE INDEX memories_beliefs ON memories ("circleId", at) WHERE belief IS NOT NULL;
CREATE INDEX memories_facts ON memories ("userId", "agentId", at, id) WHERE kind <> 'episodic';
CREATE INDEX memories_unreviewed ON memories ("circleId", seq) WHERE unreviewed;
CREATE INDEX memories_traced ON memories ("circleId", "withdrawnAt") WHERE traces <> '{}';
CREATE INDEX memories_by_exchange ON memories ("circleId", exchange) WHERE exchange IS NOT NULL;
CREATE INDEX memories_to_replicate ON memories ("replicateAt") WHERE "replicateAt" IS NOT NULL;
CREATE INDEX memories_waiting ON memories (at, id) WHERE replication = 'conflict' OR candidate;
CREATE INDEX conversations_learning ON conversation_anchors ("userId") WHERE "learningFrom" IS NOT NULL;

-- The messages that count as said. Dormancy is read from here and never stored, so no change to a chat can miss it.
CREATE VIEW standing_messages AS
SELECT id FROM messages m
WHERE NOT hidden AND "deletedAt" IS NULL
  AND id = (SELECT "messageId" FROM thread_slots WHERE "conversationId" = m."conversationId" AND depth = m.depth)
  AND (SELECT "deletedAt" IS NULL AND kind::text <> 'offTheRecord' FROM conversation_anchors WHERE id = m."conversationId");

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON moderator_actions
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
