CREATE TYPE "ConversationKind" AS ENUM ('companion', 'story');

CREATE TYPE "Speaker" AS ENUM ('user', 'agent');

CREATE TYPE "MessageStatus" AS ENUM ('streaming', 'complete', 'stopped', 'failed', 'interrupted');

CREATE TYPE "Role" AS ENUM ('user', 'creator', 'moderator', 'admin');

CREATE TYPE "LinkKind" AS ENUM ('setup', 'invitation', 'reset');

CREATE TYPE "WorkflowState" AS ENUM ('ACCEPTED', 'QUEUED', 'RUNNING', 'COMPLETED', 'FAILED', 'CANCELED');

CREATE TABLE "agent_snapshots" (
    "id" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "ownerId" UUID,
    "shared" BOOLEAN NOT NULL,
    "retiredAt" TIMESTAMPTZ(3),
    "portrait" TEXT NOT NULL,
    "soulVersion" INTEGER NOT NULL,
    "soul" JSONB NOT NULL,
    "worldId" UUID NOT NULL,
    "worldSlug" TEXT NOT NULL,
    "release" INTEGER NOT NULL,
    "world" JSONB NOT NULL,
    "placeKey" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "views" JSONB NOT NULL,
    "tags" TEXT[],
    "searchText" TEXT NOT NULL,
    "standsInFor" UUID,

    CONSTRAINT "agent_snapshots_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "agent_cards" (
    "agentId" UUID NOT NULL,
    "ownerId" UUID NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "assets" JSONB NOT NULL,
    "portrait" TEXT NOT NULL,
    "wantedBook" TEXT,
    "importedAt" TIMESTAMPTZ(3),

    CONSTRAINT "agent_cards_pkey" PRIMARY KEY ("agentId")
);

CREATE TABLE "brains" (
    "userId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "routeId" TEXT,
    "backgroundRouteId" TEXT,
    "sampler" JSONB NOT NULL,
    "replyTokens" INTEGER,

    CONSTRAINT "brains_pkey" PRIMARY KEY ("userId","agentId")
);

CREATE TABLE "personas" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "isDefault" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "personas_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "conversation_anchors" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "agentId" UUID NOT NULL,
    "locale" TEXT NOT NULL,
    "kind" "ConversationKind" NOT NULL DEFAULT 'companion',
    "trial" BOOLEAN NOT NULL DEFAULT false,
    "title" TEXT NOT NULL DEFAULT '',
    "personaId" UUID,
    "routeId" TEXT,
    "lorebookId" UUID,
    "note" JSONB,
    "leafId" UUID,
    "unread" BOOLEAN NOT NULL DEFAULT false,
    "summaryDueAt" TIMESTAMPTZ(3),
    "summaryThrough" INTEGER NOT NULL DEFAULT 0,
    "summaryTokens" INTEGER NOT NULL DEFAULT 0,
    "fingerprint" TEXT,
    "source" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "archivedAt" TIMESTAMPTZ(3),
    "deletedAt" TIMESTAMPTZ(3),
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
    "speakerName" TEXT,
    "text" TEXT NOT NULL,
    "reasoning" TEXT NOT NULL DEFAULT '',
    "status" "MessageStatus" NOT NULL,
    "finishReason" TEXT,
    "failure" JSONB,
    "presentation" JSONB,
    "tokens" INTEGER NOT NULL,
    "hidden" BOOLEAN NOT NULL DEFAULT false,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "passedOver" BOOLEAN NOT NULL DEFAULT false,
    "originId" UUID,
    "carry" JSONB,
    "source" TEXT,
    "workflowId" UUID,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "deletedAt" TIMESTAMPTZ(3),
    "deletionId" UUID,
    "vanished" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "messages_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "thread_slots" (
    "conversationId" UUID NOT NULL,
    "depth" INTEGER NOT NULL,
    "messageId" UUID NOT NULL,

    CONSTRAINT "thread_slots_pkey" PRIMARY KEY ("conversationId","depth")
);

CREATE TABLE "deletions" (
    "id" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "messageId" UUID NOT NULL,
    "leafBeforeId" UUID,
    "leafAfterId" UUID,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "deletions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "summaries" (
    "id" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "throughId" UUID NOT NULL,
    "throughDepth" INTEGER NOT NULL,
    "fromDepth" INTEGER NOT NULL,
    "changedSince" JSONB NOT NULL DEFAULT '{}',
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "summaries_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "prompt_records" (
    "workflowId" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "record" JSONB NOT NULL,

    CONSTRAINT "prompt_records_pkey" PRIMARY KEY ("workflowId")
);

CREATE TABLE "prompt_texts" (
    "conversationId" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "prompt_texts_pkey" PRIMARY KEY ("conversationId","hash")
);

CREATE TABLE "lorebooks" (
    "id" UUID NOT NULL,
    "ownerId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "otherNames" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "settings" JSONB NOT NULL,
    "everywhere" BOOLEAN NOT NULL DEFAULT false,
    "cardAgentId" UUID,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "fingerprint" TEXT,
    "source" TEXT,
    "deletedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "lorebooks_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "lore_entries" (
    "id" UUID NOT NULL,
    "bookId" UUID NOT NULL,
    "place" INTEGER NOT NULL,
    "entry" JSONB NOT NULL,
    "source" TEXT,
    "deletedAt" TIMESTAMPTZ(3),

    CONSTRAINT "lore_entries_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "lore_links" (
    "agentId" UUID NOT NULL,
    "bookId" UUID NOT NULL,

    CONSTRAINT "lore_links_pkey" PRIMARY KEY ("agentId","bookId")
);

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
    "prices" JSONB NOT NULL DEFAULT '{}',
    "sidecarMode" TEXT NOT NULL,
    "firstChunkSeconds" INTEGER NOT NULL,
    "silenceSeconds" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "model_routes_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "workflows" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "agentId" UUID,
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

CREATE TABLE "message_terms" (
    "messageId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "terms" tsvector NOT NULL,

    CONSTRAINT "message_terms_pkey" PRIMARY KEY ("messageId")
);

CREATE UNIQUE INDEX "agent_snapshots_handle_key" ON "agent_snapshots"("handle");

CREATE INDEX "agent_snapshots_ownerId_idx" ON "agent_snapshots"("ownerId");

CREATE INDEX "agent_snapshots_shared_idx" ON "agent_snapshots"("shared");

CREATE INDEX "agent_snapshots_standsInFor_idx" ON "agent_snapshots"("standsInFor");

CREATE UNIQUE INDEX "agent_cards_ownerId_fingerprint_key" ON "agent_cards"("ownerId", "fingerprint");

CREATE INDEX "personas_userId_idx" ON "personas"("userId");

CREATE UNIQUE INDEX "conversation_anchors_leafId_key" ON "conversation_anchors"("leafId");

CREATE INDEX "conversation_anchors_userId_updatedAt_id_idx" ON "conversation_anchors"("userId", "updatedAt", "id");

CREATE INDEX "conversation_anchors_agentId_userId_idx" ON "conversation_anchors"("agentId", "userId");

CREATE INDEX "conversation_anchors_summaryDueAt_idx" ON "conversation_anchors"("summaryDueAt");

CREATE UNIQUE INDEX "conversation_anchors_userId_fingerprint_key" ON "conversation_anchors"("userId", "fingerprint");

CREATE INDEX "messages_conversationId_parentId_serial_idx" ON "messages"("conversationId", "parentId", "serial");

CREATE INDEX "deletions_conversationId_idx" ON "deletions"("conversationId");

CREATE INDEX "summaries_conversationId_throughDepth_idx" ON "summaries"("conversationId", "throughDepth");

CREATE INDEX "prompt_records_conversationId_idx" ON "prompt_records"("conversationId");

CREATE UNIQUE INDEX "lorebooks_cardAgentId_key" ON "lorebooks"("cardAgentId");

CREATE UNIQUE INDEX "lorebooks_ownerId_fingerprint_key" ON "lorebooks"("ownerId", "fingerprint");

CREATE INDEX "lore_entries_bookId_place_idx" ON "lore_entries"("bookId", "place");

CREATE INDEX "lore_links_bookId_idx" ON "lore_links"("bookId");

CREATE UNIQUE INDEX "users_nameKey_key" ON "users"("nameKey");

CREATE INDEX "sessions_userId_idx" ON "sessions"("userId");

CREATE UNIQUE INDEX "api_tokens_tokenHash_key" ON "api_tokens"("tokenHash");

CREATE INDEX "api_tokens_userId_idx" ON "api_tokens"("userId");

CREATE UNIQUE INDEX "account_links_tokenHash_key" ON "account_links"("tokenHash");

CREATE INDEX "audit_entries_causeId_idx" ON "audit_entries"("causeId");

CREATE INDEX "events_at_idx" ON "events"("at");

CREATE INDEX "model_routes_ownerId_idx" ON "model_routes"("ownerId");

CREATE INDEX "model_routes_shared_createdAt_idx" ON "model_routes"("shared", "createdAt");

CREATE INDEX "workflows_leaseUntil_idx" ON "workflows"("leaseUntil");

CREATE INDEX "workflows_conversationId_leaseUntil_idx" ON "workflows"("conversationId", "leaseUntil");

CREATE INDEX "message_terms_userId_createdAt_messageId_idx" ON "message_terms"("userId", "createdAt", "messageId");

CREATE INDEX "message_terms_terms_idx" ON "message_terms" USING GIN ("terms");

ALTER TABLE "agent_cards" ADD CONSTRAINT "agent_cards_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "brains" ADD CONSTRAINT "brains_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "personas" ADD CONSTRAINT "personas_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "agent_snapshots"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_personaId_fkey" FOREIGN KEY ("personaId") REFERENCES "personas"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_lorebookId_fkey" FOREIGN KEY ("lorebookId") REFERENCES "lorebooks"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "conversation_anchors" ADD CONSTRAINT "conversation_anchors_leafId_fkey" FOREIGN KEY ("leafId") REFERENCES "messages"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "messages" ADD CONSTRAINT "messages_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "thread_slots" ADD CONSTRAINT "thread_slots_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "deletions" ADD CONSTRAINT "deletions_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "summaries" ADD CONSTRAINT "summaries_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "prompt_records" ADD CONSTRAINT "prompt_records_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "prompt_texts" ADD CONSTRAINT "prompt_texts_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "conversation_anchors"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "lorebooks" ADD CONSTRAINT "lorebooks_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "lore_entries" ADD CONSTRAINT "lore_entries_bookId_fkey" FOREIGN KEY ("bookId") REFERENCES "lorebooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "lore_links" ADD CONSTRAINT "lore_links_bookId_fkey" FOREIGN KEY ("bookId") REFERENCES "lorebooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "sessions" ADD CONSTRAINT "sessions_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "account_links" ADD CONSTRAINT "account_links_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "model_routes" ADD CONSTRAINT "model_routes_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "message_terms" ADD CONSTRAINT "message_terms_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "messages"("id") ON DELETE CASCADE ON UPDATE CASCADE;
