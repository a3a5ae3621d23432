// The web process and the worker both call the built-in model. Whichever loads it leaves a notice for the other,
// so that it is in memory once and chat can interrupt background work.
import { readFile, writeFile } from "node:fs/promises";

export interface Endpoint {
  /** Ends in `/v1`. */
  baseUrl: string;
  apiKey: string;
}

interface Loaded {
  model: string;
  contextTokens: number;
}

const patienceMs = 5000;

export function postNotice(file: string, notice: Loaded & Endpoint): Promise<void> {
  return writeFile(file, JSON.stringify(notice), { mode: 0o600 });
}

/** A notice outlives its process, so it counts only while something there still answers to its key. */
export async function findLoadedElsewhere(file: string, wanted: Loaded): Promise<Endpoint | undefined> {
  try {
    const { model, contextTokens, baseUrl, apiKey }: Loaded & Endpoint = JSON.parse(
      await readFile(file, "utf8"),
    );
    if (model !== wanted.model || contextTokens !== wanted.contextTokens) return undefined;
    const { status } = await fetch(`${baseUrl}/loaded`, {
      headers: { authorization: `Bearer ${apiKey}` },
      signal: AbortSignal.timeout(patienceMs),
    });
    return status === 204 ? { baseUrl, apiKey } : undefined;
  } catch {
    return undefined;
  }
}
