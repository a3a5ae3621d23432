-- CreateTable
CREATE TABLE "push_subscriptions" (
    "sessionId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "push_subscriptions_pkey" PRIMARY KEY ("sessionId")
);

-- CreateTable
CREATE TABLE "pushes" (
    "sessionId" UUID NOT NULL,
    "messageId" UUID NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "pushes_pkey" PRIMARY KEY ("sessionId","messageId")
);

-- CreateTable
CREATE TABLE "member_caps" (
    "userId" UUID NOT NULL,
    "dailyTokens" INTEGER,

    CONSTRAINT "member_caps_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "default_cap" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "dailyTokens" INTEGER,

    CONSTRAINT "default_cap_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "push_subscriptions_userId_idx" ON "push_subscriptions"("userId");

-- CreateIndex
CREATE INDEX "pushes_dueAt_idx" ON "pushes"("dueAt");

-- AddForeignKey
ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "member_caps" ADD CONSTRAINT "member_caps_userId_fkey" FOREIGN KEY ("userId") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A statement sees only what was committed before it began, even after waiting for a lock. A volatile function
-- looks afresh, so one statement can take the account's lock, check the cap and reserve.
CREATE FUNCTION lock_and_sum_capped_tokens(account uuid, local_day text) RETURNS numeric LANGUAGE plpgsql VOLATILE AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended(account::text, 0));
  RETURN (SELECT coalesce(sum(tokens), 0) FROM spending WHERE "userId" = account AND day = local_day AND "onInstanceKey");
END $$;
