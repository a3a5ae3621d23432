// On a machine with memory to spare, V8 lets garbage grow to four times what is alive, beside a nursery of over
// 100 MB. That memory is better left to a local model.

/** The only one that can be set in a process that is already running. */
export const slowHeapGrowth = "--heap-growing-percent=50";

export const heapFlags = [slowHeapGrowth, "--max-semi-space-size=16"];
