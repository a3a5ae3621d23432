import * as z from "zod";
import type { Failure } from "./errors.ts";

export const localModelSourceSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("catalog"), id: z.string().min(1).max(100) }),
  z.object({ kind: z.literal("file"), path: z.string().trim().min(1).max(4096) }),
]);
export type LocalModelSource = z.infer<typeof localModelSourceSchema>;

export type GpuKind = "metal" | "cuda" | "vulkan";

export interface LocalCatalogEntry {
  id: string;
  name: string;
  publisher: string;
  licence: string;
  /** Approximate. A job's `totalBytes` is the hub's exact figure. */
  sizeBytes: number;
  /** The memory a machine should have to run it beside everything else. */
  memoryBytes: number;
  contextTokens: number;
  /** True for exactly one entry. */
  recommended: boolean;
  state: "absent" | "partial" | "ready";
  downloadedBytes: number;
}

/** What a route needs in order to use a prepared model. */
export interface PreparedLocalModel {
  /** The reference to store in the route: a catalog id, or the absolute path of a GGUF file. */
  model: string;
  name: string;
  contextTokens: number;
}

export type LocalModelPhase = "installing" | "downloading" | "verifying";

export interface LocalModelProgress {
  phase: LocalModelPhase;
  doneBytes: number;
  /** Zero while unknown, as it is throughout `installing`. */
  totalBytes: number;
}

export type LocalModelJob = { source: LocalModelSource } & (
  | ({ state: "running" } & LocalModelProgress)
  | ({ state: "failed"; failure: Failure } & LocalModelProgress)
  | ({ state: "done" } & PreparedLocalModel)
);

export interface LoadedLocalModel {
  model: string;
  contextTokens: number;
  /** Null when it runs on the CPU. */
  gpu: GpuKind | null;
  pid: number;
}

export interface LocalModelStatus {
  memoryBytes: number;
  catalog: LocalCatalogEntry[];
  /** The job in progress, or the last one's outcome. Null before the first and after a cancel. */
  job: LocalModelJob | null;
  loaded: LoadedLocalModel | null;
}

/** A request with this header set to `background` gives way to chat and leaves its prompt cache alone. */
export const laneHeader = "x-wayfolk-lane";
