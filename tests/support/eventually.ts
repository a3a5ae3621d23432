import { vi } from "vitest";

/** Waits until a check passes, with patience enough for a busy machine. */
export const eventually = <Value>(check: () => Value) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
