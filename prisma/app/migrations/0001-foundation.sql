CREATE TYPE "Role" AS ENUM ('user', 'creator', 'moderator', 'admin');

CREATE TYPE "LinkKind" AS ENUM ('setup', 'invitation', 'reset');

CREATE TYPE "Speaker" AS ENUM ('user', 'agent');

CREATE TYPE "MessageStatus" AS ENUM ('streaming', 'complete', 'stopped', 'failed', 'interrupted');

CREATE TYPE "WorkflowState" AS ENUM ('ACCEPTED', 'QUEUED', 'RUNNING', 'COMPLETED', 'FAILED', 'CANCELED');

CREATE TABLE "users" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "passwordHash" TEXT,
    "role" "Role" NOT NULL,
    "memoryConsentAt" TIMESTAMPTZ(3),
    "theme" TEXT NOT NULL DEFAULT 'system',
    "locale" TEXT,
    "timeZone" TEXT,
    "routeId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "sessions" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "api_tokens" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "scopes" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),
    "lastUsedAt" TIMESTAMPTZ(3),

    CONSTRAINT "api_tokens_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "account_links" (
    "id" UUID NOT NULL,
    "kind" "LinkKind" NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "role" "Role",
    "userId" UUID,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "account_links_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "audit_heads" (
    "chainId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "audit_heads_pkey" PRIMARY KEY ("chainId")
);

CREATE TABLE "audit_entries" (
    "chainId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "category" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "causeId" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "payload" JSONB,
    "salt" TEXT,
    "payloadHash" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("chainId","seq")
);

CREATE TABLE "event_heads" (
    "userId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,

    CONSTRAINT "event_heads_pkey" PRIMARY KEY ("userId")
);

CREATE TABLE "events" (
    "userId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,
    "subjectId" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("userId","seq")
);

CREATE TABLE "agent_snapshots" (
    "id" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "portrait" TEXT NOT NULL,
    "soulVersion" INTEGER NOT NULL,
    "soul" JSONB NOT NULL,
    "worldId" UUID NOT NULL,
    "release" INTEGER NOT NULL,
    "world" JSONB NOT NULL,
    "placeKey" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "agent_snapshots_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "model_routes" (
    "id" UUID NOT NULL,
    "ownerId" UUID NOT NULL,
    "shared" BOOLEAN NOT NULL,
    "name" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "sealedKey" TEXT,
    "contextTokens" INTEGER NOT NULL,
    "replyTokens" INTEGER NOT NULL,
    "sampler" JSONB NOT NULL,
    "sidecarMode" TEXT NOT NULL,
    "firstChunkSeconds" INTEGER NOT NULL,
    "silenceSeconds" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "model_routes_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "conversation_anchors" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "locale" TEXT NOT NULL,
    "leafId" UUID,
    "unread" BOOLEAN NOT NULL DEFAULT false,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "conversation_anchors_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "messages" (
    "id" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "parentId" UUID,
    "serial" BIGSERIAL NOT NULL,
    "depth" INTEGER NOT NULL,
    "speaker" "Speaker" NOT NULL,
    "text" TEXT NOT NULL,
    "reasoning" TEXT NOT NULL DEFAULT '',
    "status" "MessageStatus" NOT NULL,
    "finishReason" TEXT,
    "failure" JSONB,
    "presentation" JSONB,
    "tokens" INTEGER NOT NULL,
    "tokensBefore" INTEGER NOT NULL,
    "workflowId" UUID,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "messages_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "workflows" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "conversationId" UUID,
    "messageId" UUID,
    "state" "WorkflowState" NOT NULL,
    "leaseOwner" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),
    "stopRequested" BOOLEAN NOT NULL DEFAULT false,
    "failure" JSONB,
    "usage" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "workflows_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "users_nameKey_key" ON "users"("nameKey");

CREATE INDEX "sessions_userId_idx" ON "sessions"("userId");

CREATE UNIQUE INDEX "api_tokens_tokenHash_key" ON "api_tokens"("tokenHash");

CREATE INDEX "api_tokens_userId_idx" ON "api_tokens"("userId");

CREATE UNIQUE INDEX "account_links_tokenHash_key" ON "account_links"("tokenHash");

CREATE INDEX "audit_entries_causeId_idx" ON "audit_entries"("causeId");

CREATE INDEX "events_at_idx" ON "events"("at");

CREATE UNIQUE INDEX "agent_snapshots_handle_key" ON "agent_snapshots"("handle");

CREATE INDEX "model_routes_ownerId_idx" ON "model_routes"("ownerId");

CREATE INDEX "model_routes_shared_createdAt_idx" ON "model_routes"("shared", "createdAt");

CREATE UNIQUE INDEX "conversation_anchors_leafId_key" ON "conversation_anchors"("leafId");

CREATE INDEX "conversation_anchors_userId_updatedAt_id_idx" ON "conversation_anchors"("userId", "updatedAt", "id");

CREATE INDEX "messages_conversationId_parentId_serial_idx" ON "messages"("conversationId", "parentId", "serial");

CREATE INDEX "workflows_leaseUntil_idx" ON "workflows"("leaseUntil");

CREATE INDEX "workflows_conversationId_leaseUntil_idx" ON "workflows"("conversationId", "leaseUntil");

ALTER TABLE "sessions" ADD CONSTRAINT "sessions_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "account_links" ADD CONSTRAINT "account_links_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "model_routes" ADD CONSTRAINT "model_routes_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "agent_snapshots"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_leafId_fkey" FOREIGN KEY ("leafId") REFERENCES "messages"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "messages" ADD CONSTRAINT "messages_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE OR UPDATE OF "chainId", seq, category, type, "causeId", at, "payloadHash", hash
  ON audit_entries FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A payload may be erased, and never rewritten.
CREATE TRIGGER erase_only BEFORE UPDATE OF payload, salt ON audit_entries
  FOR EACH ROW WHEN (NEW.payload IS NOT NULL OR NEW.salt IS NOT NULL) EXECUTE FUNCTION refuse_change();
