import { useEffect, useState } from "react";

/** Signals for one long request at a time. Leaving the screen cancels it too. */
export function useCancellation() {
  const [cancellation] = useState(() => {
    let current: AbortController | undefined;
    return {
      begin(): AbortSignal {
        current?.abort();
        current = new AbortController();
        return current.signal;
      },
      cancel: () => current?.abort(),
    };
  });
  useEffect(() => cancellation.cancel, [cancellation]);
  return cancellation;
}
