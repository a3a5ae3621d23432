import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, rename, rm, statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { WayfolkError } from "#contracts/errors.ts";
import type { LocalModelProgress } from "#contracts/local-model.ts";
import { because } from "#contracts/reasons.ts";
import type { CatalogModel } from "./catalog.ts";
import { connectToHub, type Hub, type HubFile } from "./hub.ts";
import { type ModelStore, sizeOf } from "./model-store.ts";
import { toWayfolkError } from "./to-wayfolk-error.ts";

export interface DownloadDeps {
  store: ModelStore;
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

export async function downloadModel(
  deps: DownloadDeps,
  model: CatalogModel,
  watcher: Watcher,
): Promise<void> {
  const { store, retryDelaysMs } = deps;
  const { signal } = watcher;
  const hub = connectToHub(deps.hubUrl);
  let failures = 0;
  let furthestBytes = 0;
  try {
    const { downloadedBytes: doneBytes } = await store.stateOf(model.id);
    watcher.report({ phase: "downloading", doneBytes, totalBytes: 0 });
    await mkdir(store.dir, { recursive: true });
    while (true) {
      try {
        const file = await hub.describe(model, signal);
        const partial = store.partialPathOf(model.id, file.sha256);
        await store.removePartials(model.id, partial);
        await requireDiskSpace(store.dir, file.sizeBytes - (await sizeOf(partial)));
        await fetchRemainder(hub, file, partial, watcher);
        await verifyChecksum(file, partial, watcher);
        return await rename(partial, store.pathOf(model.id));
      } catch (error) {
        const { downloadedBytes } = await store.stateOf(model.id);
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
  const hash = createHash("sha256");
  const chunks = createReadStream(partial, { signal, highWaterMark: 1 << 20 });
  for await (const chunk of chunks) {
    hash.update(chunk);
    report({ phase: "verifying", doneBytes: chunks.bytesRead, totalBytes: file.sizeBytes });
  }
  if (hash.digest("hex") === file.sha256) return;
  await rm(partial);
  throw new WayfolkError("LOCAL_MODEL_DOWNLOAD_FAILED", because("badChecksum"));
}
