-- CreateEnum
CREATE TYPE "HindsightPhase" AS ENUM ('waiting', 'installing', 'starting', 'running');

-- CreateTable
CREATE TABLE "hindsight_servers" (
    "id" TEXT NOT NULL,
    "supervised" BOOLEAN NOT NULL,
    "url" TEXT,
    "sealedKey" TEXT,
    "phase" "HindsightPhase" NOT NULL DEFAULT 'waiting',
    "failure" JSONB,
    "failedAt" TIMESTAMPTZ(3),

    CONSTRAINT "hindsight_servers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "hindsight_banks" (
    "serverId" TEXT NOT NULL,
    "circleId" UUID NOT NULL,
    "generation" INTEGER NOT NULL,
    "cursor" INTEGER NOT NULL DEFAULT 0,
    "opened" BOOLEAN NOT NULL DEFAULT false,
    "waitingFor" UUID[] DEFAULT ARRAY[]::UUID[],
    "rewindTo" INTEGER,

    CONSTRAINT "hindsight_banks_pkey" PRIMARY KEY ("serverId","circleId","generation")
);

-- AddForeignKey
ALTER TABLE "hindsight_banks" ADD CONSTRAINT "hindsight_banks_serverId_fkey" FOREIGN KEY ("serverId") REFERENCES "hindsight_servers"("id") ON DELETE CASCADE ON UPDATE CASCADE;
