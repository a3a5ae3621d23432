export interface CatalogModel {
  id: string;
  name: string;
  publisher: string;
  licence: string;
  repository: string;
  file: string;
  /** For display. Publishers replace files, so the exact size and checksum come from the hub. */
  sizeBytes: number;
  memoryBytes: number;
  contextTokens: number;
}

// Decimal, because a machine sold with 16 GB reports somewhat less than 16 GiB.
const gigabyte = 1e9;

/** Smallest first. Each uses about 4B parameters a token or fewer, so that it is usable without a GPU. */
export const defaultCatalog: readonly CatalogModel[] = [
  {
    id: "qwen3-1.7b",
    name: "Qwen3 1.7B",
    publisher: "Qwen",
    licence: "Apache-2.0",
    repository: "Qwen/Qwen3-1.7B-GGUF",
    file: "Qwen3-1.7B-Q8_0.gguf",
    sizeBytes: 1_834_000_000,
    memoryBytes: 4 * gigabyte,
    contextTokens: 4096,
  },
  {
    id: "gemma-4-e2b",
    name: "Gemma 4 E2B",
    publisher: "Google",
    licence: "Apache-2.0",
    repository: "google/gemma-4-E2B-it-qat-q4_0-gguf",
    file: "gemma-4-E2B_q4_0-it.gguf",
    sizeBytes: 3_350_000_000,
    memoryBytes: 8 * gigabyte,
    contextTokens: 8192,
  },
  {
    id: "gemma-4-e4b",
    name: "Gemma 4 E4B",
    publisher: "Google",
    licence: "Apache-2.0",
    repository: "google/gemma-4-E4B-it-qat-q4_0-gguf",
    file: "gemma-4-E4B_q4_0-it.gguf",
    sizeBytes: 5_155_000_000,
    memoryBytes: 12 * gigabyte,
    contextTokens: 16_384,
  },
  {
    id: "gemma-4-26b-a4b",
    name: "Gemma 4 26B A4B",
    publisher: "Google",
    licence: "Apache-2.0",
    repository: "google/gemma-4-26B-A4B-it-qat-q4_0-gguf",
    file: "gemma-4-26B_q4_0-it.gguf",
    sizeBytes: 14_440_000_000,
    memoryBytes: 32 * gigabyte,
    contextTokens: 12_288,
  },
];

/** The largest model that fits, or the smallest when none does. */
export function recommendModel(
  catalog: readonly CatalogModel[],
  memoryBytes: number,
): CatalogModel | undefined {
  return catalog.findLast((model) => model.memoryBytes <= memoryBytes) ?? catalog[0];
}
