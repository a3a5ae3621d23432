-- CreateEnum
CREATE TYPE "ApprovalState" AS ENUM ('pending', 'approved', 'committed', 'failed', 'declined', 'expired', 'canceled');

-- CreateTable
CREATE TABLE "approvals" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "action" TEXT NOT NULL,
    "state" "ApprovalState" NOT NULL,
    "principalId" UUID NOT NULL,
    "tokenName" TEXT,
    "agentId" UUID NOT NULL,
    "causeId" UUID NOT NULL,
    "inputHash" TEXT NOT NULL,
    "input" JSONB,
    "card" JSONB,
    "effectKey" TEXT,
    "sourceIds" UUID[],
    "output" JSONB,
    "failure" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "closedAt" TIMESTAMPTZ(3),
    "commitAt" TIMESTAMPTZ(3),

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "growth_schedules" (
    "agentId" UUID NOT NULL,
    "reviewAt" TIMESTAMPTZ(3) NOT NULL,
    "evidenceHash" TEXT,

    CONSTRAINT "growth_schedules_pkey" PRIMARY KEY ("agentId")
);

-- CreateIndex
CREATE INDEX "approvals_userId_createdAt_id_idx" ON "approvals"("userId", "createdAt", "id");

-- CreateIndex
CREATE INDEX "approvals_userId_effectKey_idx" ON "approvals"("userId", "effectKey");

-- CreateIndex
CREATE INDEX "approvals_state_userId_idx" ON "approvals"("state", "userId");

-- CreateIndex
CREATE INDEX "approvals_agentId_action_idx" ON "approvals"("agentId", "action");

-- CreateIndex
CREATE INDEX "approvals_sourceIds_idx" ON "approvals" USING GIN ("sourceIds");

-- AddForeignKey
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- So that looking for a review that is due reads no Soul that cannot grow.
CREATE INDEX agents_growing ON agent_snapshots (id) WHERE soul->'growth'->'traits'->0 IS NOT NULL;
