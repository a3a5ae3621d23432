-- CreateTable
CREATE TABLE "memory_vectors" (
    "memoryId" UUID NOT NULL,
    "circleId" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "model" TEXT NOT NULL DEFAULT '',
    "vector" BYTEA,
    "serial" BIGSERIAL NOT NULL,

    CONSTRAINT "memory_vectors_pkey" PRIMARY KEY ("memoryId")
);

-- CreateIndex
CREATE INDEX "memory_vectors_circleId_model_serial_idx" ON "memory_vectors"("circleId", "model", "serial");

-- CreateIndex
CREATE INDEX "memory_vectors_model_userId_at_idx" ON "memory_vectors"("model", "userId", "at");

-- A vector is erased in the transaction that withdraws, rewrites or moves its record.
CREATE FUNCTION reset_memory_vector() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP <> 'INSERT' THEN
    DELETE FROM memory_vectors WHERE "memoryId" = OLD.id;
  END IF;
  IF TG_OP <> 'DELETE' AND NEW."withdrawnAt" IS NULL THEN
    INSERT INTO memory_vectors ("memoryId", "circleId", "userId", seq, at)
    VALUES (NEW.id, NEW."circleId", NEW."userId", NEW.seq, NEW.at);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER add_or_delete_vector AFTER INSERT OR DELETE ON memories
  FOR EACH ROW EXECUTE FUNCTION reset_memory_vector();

CREATE TRIGGER reset_vector AFTER UPDATE ON memories FOR EACH ROW
  WHEN ((OLD."circleId", OLD.seq, OLD.text, OLD."withdrawnAt") IS DISTINCT FROM (NEW."circleId", NEW.seq, NEW.text, NEW."withdrawnAt"))
  EXECUTE FUNCTION reset_memory_vector();

INSERT INTO memory_vectors ("memoryId", "circleId", "userId", seq, at)
SELECT id, "circleId", "userId", seq, at FROM memories WHERE "withdrawnAt" IS NULL;
