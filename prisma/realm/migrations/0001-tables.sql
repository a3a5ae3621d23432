CREATE SCHEMA IF NOT EXISTS "realm";

CREATE TYPE "realm"."WorldRole" AS ENUM ('owner', 'creator', 'moderator', 'member');

CREATE TABLE "realm"."agents" (
    "id" UUID NOT NULL,
    "handle" TEXT NOT NULL,
    "ownerId" UUID,
    "shared" BOOLEAN NOT NULL,
    "retiredAt" TIMESTAMPTZ(3),
    "portrait" TEXT NOT NULL,
    "soulVersion" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "homeWorldId" UUID NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "agents_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "realm"."soul_versions" (
    "agentId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "soul" JSONB NOT NULL,
    "changed" TEXT[],
    "restoredFrom" INTEGER,
    "authorId" UUID,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "soul_versions_pkey" PRIMARY KEY ("agentId","version")
);

CREATE TABLE "realm"."presence" (
    "agentId" UUID NOT NULL,
    "worldId" UUID NOT NULL,
    "placeKey" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "presence_pkey" PRIMARY KEY ("agentId")
);

CREATE TABLE "realm"."commands" (
    "key" TEXT NOT NULL,
    "requestHash" TEXT NOT NULL,
    "result" JSONB,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "commands_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "realm"."worlds" (
    "id" UUID NOT NULL,
    "slug" TEXT NOT NULL,
    "release" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "worlds_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "realm"."world_releases" (
    "worldId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "truth" JSONB NOT NULL,
    "publishedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "world_releases_pkey" PRIMARY KEY ("worldId","number")
);

CREATE TABLE "realm"."world_events" (
    "id" BIGSERIAL NOT NULL,
    "worldId" UUID NOT NULL,
    "actorId" UUID,
    "event" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "world_events_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "realm"."world_members" (
    "worldId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "role" "realm"."WorldRole" NOT NULL,

    CONSTRAINT "world_members_pkey" PRIMARY KEY ("worldId","userId")
);

CREATE UNIQUE INDEX "agents_handle_key" ON "realm"."agents"("handle");

CREATE INDEX "presence_worldId_idx" ON "realm"."presence"("worldId");

CREATE UNIQUE INDEX "worlds_slug_key" ON "realm"."worlds"("slug");

CREATE INDEX "world_events_worldId_id_idx" ON "realm"."world_events"("worldId", "id");

ALTER TABLE "realm"."agents" ADD CONSTRAINT "agents_homeWorldId_fkey" FOREIGN KEY ("homeWorldId") REFERENCES "realm"."worlds"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "realm"."soul_versions" ADD CONSTRAINT "soul_versions_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "realm"."agents"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "realm"."presence" ADD CONSTRAINT "presence_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "realm"."agents"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "realm"."presence" ADD CONSTRAINT "presence_worldId_fkey" FOREIGN KEY ("worldId") REFERENCES "realm"."worlds"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "realm"."world_releases" ADD CONSTRAINT "world_releases_worldId_fkey" FOREIGN KEY ("worldId") REFERENCES "realm"."worlds"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "realm"."world_events" ADD CONSTRAINT "world_events_worldId_fkey" FOREIGN KEY ("worldId") REFERENCES "realm"."worlds"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "realm"."world_members" ADD CONSTRAINT "world_members_worldId_fkey" FOREIGN KEY ("worldId") REFERENCES "realm"."worlds"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
