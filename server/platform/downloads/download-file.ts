import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, rename, rm, statfs } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { WayfolkError } from "#contracts/errors.ts";
import type { LocalModelProgress } from "#contracts/local-model.ts";
import { because } from "#contracts/reasons.ts";
import { connectToHub, type Hub, type HubFile, type HubSource } from "./hub.ts";
import { partialBytesOf, partialPathOf, removePartials, sizeOf } from "./partial-files.ts";
import { toWayfolkError } from "./to-wayfolk-error.ts";

export interface DownloadDeps {
  hubUrl: string;
  /** The waits before each new try. The list starts over whenever a try gets further than any before. */
  retryDelaysMs: readonly number[];
}

export interface Watcher {
  signal: AbortSignal;
  report(progress: LocalModelProgress): void;
}

// Postgres usually shares the disk, and stops when it is full.
const spareDiskBytes = 500e6;

/** Resumes where an earlier try stopped. The file has its final name only once its checksum has matched. */
export async function downloadFile(
  deps: DownloadDeps,
  source: HubSource,
  target: string,
  watcher: Watcher,
): Promise<void> {
  const { retryDelaysMs } = deps;
  const dir = path.dirname(target);
  const { signal } = watcher;
  const hub = connectToHub(deps.hubUrl);
  let failures = 0;
  let furthestBytes = 0;
  try {
    const doneBytes = await partialBytesOf(target);
    watcher.report({ phase: "downloading", doneBytes, totalBytes: 0 });
    await mkdir(dir, { recursive: true });
    while (true) {
      try {
        const file = await hub.describe(source, signal);
        const partial = partialPathOf(target, file.checksum);
        await removePartials(target, partial);
        await requireDiskSpace(dir, file.sizeBytes - (await sizeOf(partial)));
        await fetchRemainder(hub, file, partial, watcher);
        await verifyChecksum(file, partial, watcher);
        return await rename(partial, target);
      } catch (error) {
        const downloadedBytes = await partialBytesOf(target);
        if (downloadedBytes > furthestBytes) [furthestBytes, failures] = [downloadedBytes, 0];
        const delayMs = retryDelaysMs[failures++];
        const failure = toWayfolkError(error, "LOCAL_MODEL_DOWNLOAD_FAILED");
        const isFinal = error instanceof WayfolkError || failure.code === "DISK_FULL";
        if (isFinal || delayMs === undefined) throw failure;
        await sleep(delayMs, undefined, { signal });
      }
    }
  } finally {
    await hub.close();
  }
}

async function requireDiskSpace(dir: string, missingBytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(dir);
  const [neededBytes, freeBytes] = [missingBytes + spareDiskBytes, bavail * bsize];
  if (missingBytes <= 0 || neededBytes <= freeBytes) return;
  const inGigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;
  throw new WayfolkError(
    "DISK_FULL",
    because("spaceNeeded", { needed: inGigabytes(neededBytes), free: inGigabytes(freeBytes) }),
  );
}

async function fetchRemainder(hub: Hub, file: HubFile, partial: string, { signal, report }: Watcher) {
  const totalBytes = file.sizeBytes;
  let doneBytes = await sizeOf(partial);
  report({ phase: "downloading", doneBytes, totalBytes });
  if (doneBytes >= totalBytes) return;

  const { startsAt, bytes } = await hub.read(file, doneBytes, signal);
  doneBytes = startsAt;
  const handle = await open(partial, startsAt === 0 ? "w" : "a");
  try {
    for await (const chunk of bytes) {
      await handle.appendFile(chunk);
      doneBytes += chunk.length;
      // More than was announced cannot match the checksum, and could fill the disk.
      if (doneBytes > totalBytes) return;
      report({ phase: "downloading", doneBytes, totalBytes });
    }
    await handle.datasync();
  } finally {
    await handle.close();
  }
  if (doneBytes < totalBytes) throw new Error("The connection closed before the file's end.");
}

async function verifyChecksum(file: HubFile, partial: string, { signal, report }: Watcher): Promise<void> {
  const isGitName = file.checksum.length === 40;
  const hash = isGitName ? createHash("sha1").update(`blob ${file.sizeBytes}\0`) : createHash("sha256");
  const chunks = createReadStream(partial, { signal, highWaterMark: 1 << 20 });
  for await (const chunk of chunks) {
    hash.update(chunk);
    report({ phase: "verifying", doneBytes: chunks.bytesRead, totalBytes: file.sizeBytes });
  }
  if (hash.digest("hex") === file.checksum) return;
  await rm(partial);
  throw new WayfolkError("LOCAL_MODEL_DOWNLOAD_FAILED", because("badChecksum"));
}
