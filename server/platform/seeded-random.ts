import { hash } from "node:crypto";

/** Draws from 0 up to 1 that are the same for the same seed, so that a turn's draws can be made again. */
export function seededRandom(...seed: (string | number)[]): () => number {
  const prefix = JSON.stringify(seed);
  let draws = 0;
  return () => hash("sha256", prefix + draws++, "buffer").readUIntBE(0, 6) / 2 ** 48;
}
