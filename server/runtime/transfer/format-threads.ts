import { Piscina } from "piscina";
import { WayfolkError } from "#contracts/errors.ts";
import type { FormatTasks } from "./format-tasks.ts";

/** Unpacks, parses and packs files beside the main thread, so that a large one holds up nobody's reply. */
export class FormatThreads {
  readonly #pool = new Piscina({
    filename: new URL("./format-tasks.ts", import.meta.url).href,
    minThreads: 0,
    maxThreads: 2,
    idleTimeout: 20_000,
  });

  async run<Name extends keyof FormatTasks>(
    name: Name,
    ...input: Parameters<FormatTasks[Name]>
  ): Promise<Awaited<ReturnType<FormatTasks[Name]>>> {
    const { result, failure } = await this.#pool.run([name, ...input]);
    if (failure) throw new WayfolkError(failure.code, failure);
    return result;
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
