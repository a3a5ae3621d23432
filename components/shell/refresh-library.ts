import type { QueryClient } from "@tanstack/react-query";

const libraryRouters = ["agents", "lore", "personas"];
const pauseMs = 250;

/** Returns what to call when the library has changed. An import of many files changes it many times a second. */
export function libraryRefresher(queryClient: QueryClient): () => void {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      for (const router of libraryRouters) void queryClient.invalidateQueries({ queryKey: [[router]] });
    }, pauseMs);
  };
}
