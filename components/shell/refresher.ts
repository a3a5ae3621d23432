import type { QueryClient } from "@tanstack/react-query";

const pauseMs = 250;

/** Returns what to call when what some routers serve has changed. An import changes it many times a second. */
export function refresher(queryClient: QueryClient, routers: string[]): () => void {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      for (const router of routers) void queryClient.invalidateQueries({ queryKey: [[router]] });
    }, pauseMs);
  };
}
