-- AlterTable
ALTER TABLE "realm"."soul_versions" ADD COLUMN     "grown" BOOLEAN NOT NULL DEFAULT false;
