import type { Edit } from "#contracts/edit.ts";

interface Unsaved {
  value: unknown;
  /** What the field held when the typing began. */
  seen: unknown;
  error?: unknown;
}

const pauseMs = 600;

/**
 * The fields of one record that were changed and are not saved yet. Each is sent on its own, so one that is
 * refused holds up no other. A draft outlives its form, so leaving after a failed save loses nothing.
 */
export class Draft<Fields extends object> {
  unsaved: ReadonlyMap<keyof Fields, Unsaved> = new Map();
  readonly #send: (edit: Edit<Fields>) => Promise<void>;
  readonly #warnOfUnseenFailure: () => void;
  readonly #listeners = new Set<() => void>();
  readonly #askBeforeLeaving = (event: Event) => event.preventDefault();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving = Promise.resolve();

  constructor(send: (edit: Edit<Fields>) => Promise<void>, warnOfUnseenFailure: () => void) {
    this.#warnOfUnseenFailure = warnOfUnseenFailure;
    this.#send = send;
  }

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  change(field: keyof Fields, value: unknown, stored: unknown): void {
    const { seen } = this.unsaved.get(field) ?? { seen: stored };
    this.#set(field, { value, seen });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), pauseMs);
  }

  discard(field: keyof Fields): void {
    this.#set(field, undefined);
  }

  /** Ends when each field has been saved or refused. */
  save(): Promise<void> {
    this.#saving = this.#saving.then(async () => {
      for (const field of this.unsaved.keys()) await this.#saveField(field);
    });
    return this.#saving;
  }

  async #saveField(field: keyof Fields): Promise<void> {
    const sent = this.unsaved.get(field);
    if (!sent) return;
    try {
      await this.#send({ changes: { [field]: sent.value } as Partial<Fields>, seen: { [field]: sent.seen } });
      const since = this.unsaved.get(field);
      this.#set(field, since && since !== sent ? { value: since.value, seen: sent.value } : undefined);
    } catch (error) {
      if (this.unsaved.get(field) === sent) this.#set(field, { ...sent, error });
      if (this.#listeners.size === 0) this.#warnOfUnseenFailure();
    }
  }

  #set(field: keyof Fields, state: Unsaved | undefined): void {
    const unsaved = new Map(this.unsaved);
    if (state) unsaved.set(field, state);
    else unsaved.delete(field);
    this.unsaved = unsaved;
    if (unsaved.size > 0) addEventListener("beforeunload", this.#askBeforeLeaving);
    else removeEventListener("beforeunload", this.#askBeforeLeaving);
    for (const listener of this.#listeners) listener();
  }
}
