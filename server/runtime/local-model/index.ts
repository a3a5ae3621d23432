import type { LocalModelSource, LocalModelStatus } from "#contracts/local-model.ts";
import type { Logger } from "#platform";

export interface LocalModels {
  status(): Promise<LocalModelStatus>;
  prepare(source: LocalModelSource): Promise<void>;
  cancel(): Promise<void>;
  remove(id: string): Promise<void>;
  /** `baseUrl` ends in `/v1`. */
  endpoint(
    model: string,
    contextTokens: number,
    signal?: AbortSignal,
  ): Promise<{ baseUrl: string; apiKey: string }>;
  close(): Promise<void>;
}

export declare function createLocalModels(deps: { dataDir: string; log: Logger }): LocalModels;
