/**
 * Lets one reader sleep until there is news. Wake-ups that arrive while it is busy fold into one, so a slow
 * reader costs no memory: it reads the present state when it is ready.
 */
export class Wakeup {
  #pending = false;
  #resume: (() => void) | undefined;

  readonly wake = (): void => {
    this.#pending = true;
    this.#resume?.();
  };

  async wait(): Promise<void> {
    if (!this.#pending) {
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
      });
    }
    this.#pending = false;
    this.#resume = undefined;
  }
}
