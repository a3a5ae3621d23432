/** A process that lived this long was healthy, so its crash starts the backoff afresh. */
const healthyAfterMs = 60_000;

/** How long to wait before starting a crashed process again. */
export class Backoff {
  readonly #shortestMs: number;
  readonly #longestMs: number;
  #crashes = 0;

  constructor(shortestMs: number, longestMs: number) {
    this.#shortestMs = shortestMs;
    this.#longestMs = longestMs;
  }

  next(livedMs: number): number {
    if (livedMs > healthyAfterMs) this.reset();
    return Math.min(this.#shortestMs * 2 ** this.#crashes++, this.#longestMs);
  }

  reset(): void {
    this.#crashes = 0;
  }
}
