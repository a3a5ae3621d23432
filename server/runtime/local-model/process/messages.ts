import type { GpuKind } from "#contracts/local-model.ts";

export interface LoadOrder {
  runtimeDir: string;
  modelPath: string;
  contextTokens: number;
  apiKey: string;
}

export type ProcessOrder = ({ type: "load" } & LoadOrder) | { type: "ping" };

export type ProcessReport =
  | { type: "pong" }
  | { type: "ready"; baseUrl: string; gpu: GpuKind | null }
  | { type: "failed"; detail: string }
  | { type: "activity"; isBusy: boolean };
