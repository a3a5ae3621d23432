import { WayfolkError } from "#contracts/errors.ts";
import type { Clock } from "../clock.ts";

const windowMs = 60_000;
const attemptsPerWindow = 10;

/** Slows the guessing of one account's password. Counts are dropped each minute, which bounds their memory. */
export class SignInThrottle {
  readonly #attempts = new Map<string, number>();
  readonly #clock: Clock;
  #windowEndsAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  admit(nameKey: string): void {
    const now = this.#clock.now().getTime();
    if (now >= this.#windowEndsAt) {
      this.#attempts.clear();
      this.#windowEndsAt = now + windowMs;
    }
    const attempts = (this.#attempts.get(nameKey) ?? 0) + 1;
    if (attempts > attemptsPerWindow) throw new WayfolkError("TOO_MANY_ATTEMPTS");
    this.#attempts.set(nameKey, attempts);
  }

  forgive(nameKey: string): void {
    this.#attempts.delete(nameKey);
  }
}
