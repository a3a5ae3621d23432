import type { GpuKind } from "#contracts/local-model.ts";

/** The one message that the model's process receives. */
export interface LoadOrder {
  runtimeDir: string;
  modelPath: string;
  contextTokens: number;
  apiKey: string;
}

export type ProcessReport =
  | { type: "ready"; baseUrl: string; gpu: GpuKind | null }
  | { type: "failed"; detail: string }
  | { type: "activity"; isBusy: boolean };
