import { createContext, Script } from "node:vm";

export interface Search {
  regex: RegExp;
  text: string;
}
/** Where the match begins, or -1 for none. A search is `skipped` when those before it used up the time. */
export type SearchResult = number | "slow" | "skipped";

const runMs = 20;
// Only the timeout of a script can stop an expression that is running. No key is ever run as a script.
const context = createContext();
const callWork = new Script("work()");

/** Processor time, unlike time on the wall, does not blame a key for a busy machine. */
function processorMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Makes a runner of searches that stops any slow one, and spends about `allowanceMs` on all its calls together. */
export function boundedSearch(allowanceMs: number) {
  let leftMs = allowanceMs;
  return (searches: Search[], { untilSlow = false } = {}): SearchResult[] => {
    const results: SearchResult[] = [];
    context.work = () => {
      for (let next = searches[results.length]; next; next = searches[results.length]) {
        results.push(next.text.search(next.regex));
      }
    };
    let timeout = runMs;
    let strikes = 0;
    while (results.length < searches.length && leftMs > 0 && !(untilSlow && results.includes("slow"))) {
      const [doneBefore, startMs] = [results.length, processorMs()];
      let timedOut = false;
      try {
        callWork.runInContext(context, { timeout });
      } catch (error) {
        timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
        // The expression is too large to compile, or overflowed its stack.
        if (!timedOut) results.push("slow");
      }
      const spentMs = processorMs() - startMs;
      leftMs -= spentMs;
      // Only a run that one search had to itself counts against it, and it gets two: the first may have gone
      // to compiling it, or to collecting garbage.
      const stuck = timedOut && results.length === doneBefore;
      const starved = stuck && spentMs < runMs * 0.8;
      strikes = stuck ? strikes + Number(!starved) : 0;
      timeout = starved ? timeout * 2 : runMs;
      if (strikes === 2) {
        results.push("slow");
        strikes = 0;
      }
    }
    context.work = undefined;
    return searches.map((_, at) => results[at] ?? "skipped");
  };
}
