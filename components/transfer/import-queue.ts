import { ImportedCards, planImport } from "#contracts/import-plan.ts";
import type { ImportedItem } from "#contracts/transfer.ts";
import { type Problem, problemOf } from "../api/problem.ts";
import type { ImportRequest } from "./import-request.ts";
import { listFiles, type PickedFile } from "./list-files.ts";
import { uploadFile } from "./upload-file.ts";

export type Outcome =
  | { state: "waiting" | "canceled" }
  | { state: "running"; sent: number }
  | { state: "done"; items: ImportedItem[] }
  | { state: "failed"; problem: Problem };

export interface Job {
  id: number;
  file: PickedFile;
  agentHandle: string | undefined;
  outcome: Outcome;
}

/** Imports files one after another, in the order that lets each find what it names. */
export class ImportQueue {
  #state = { jobs: [] as Job[], skipped: 0, listing: 0 };
  #running: AbortController | undefined;
  readonly #seen = new WeakSet<ImportRequest>();
  readonly #cards = new ImportedCards();
  readonly #listeners = new Set<() => void>();

  read = () => this.#state;

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  async add(request: ImportRequest): Promise<void> {
    if (this.#seen.has(request)) return;
    this.#seen.add(request);
    this.#set({ listing: this.#state.listing + 1 });
    const found = await listFiles(request.picked).finally(() =>
      this.#set({ listing: this.#state.listing - 1 }),
    );
    const { jobs, skipped } = this.#state;
    const added = planImport(found).map(
      (file, index): Job => ({
        id: jobs.length + index,
        file,
        agentHandle: request.agentHandle,
        outcome: { state: "waiting" },
      }),
    );
    this.#set({ jobs: [...jobs, ...added], skipped: skipped + found.length - added.length });
    await this.#runNext();
  }

  retry = (ids: number[], agentHandle?: string): void => {
    this.#change(({ id }) => ids.includes(id), {
      outcome: { state: "waiting" },
      ...(agentHandle && { agentHandle }),
    });
    void this.#runNext();
  };

  cancel = (): void => {
    this.#change(({ outcome }) => outcome.state === "waiting", { outcome: { state: "canceled" } });
    this.#running?.abort();
  };

  async #runNext(): Promise<void> {
    const job = this.#state.jobs.find(({ outcome }) => outcome.state === "waiting");
    if (!job || this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const report = (outcome: Outcome) => this.#change(({ id }) => id === job.id, { outcome });
    const onProgress = (sent: number) => report({ state: "running", sent });
    onProgress(0);
    try {
      const agentHandle = job.agentHandle ?? this.#cards.handleFor(job.file.path);
      const items = await uploadFile(await job.file.open(), { agentHandle, signal, onProgress });
      this.#cards.add(job.file.path, items);
      report({ state: "done", items });
    } catch (error) {
      report(signal.aborted ? { state: "canceled" } : { state: "failed", problem: problemOf(error) });
    }
    this.#running = undefined;
    void this.#runNext();
  }

  #change(applies: (job: Job) => boolean, changes: Partial<Job>): void {
    this.#set({ jobs: this.#state.jobs.map((job) => (applies(job) ? { ...job, ...changes } : job)) });
  }

  #set(changes: Partial<ReturnType<ImportQueue["read"]>>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
