-- CreateTable
CREATE TABLE "realm"."memory_replicas" (
    "id" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "bank" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "audience" JSONB NOT NULL,
    "text" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "stamp" TEXT NOT NULL,
    "writes" INTEGER NOT NULL DEFAULT 1,
    "invalidation" INTEGER,

    CONSTRAINT "memory_replicas_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "memory_replicas_invalidation_key" ON "realm"."memory_replicas"("invalidation");
