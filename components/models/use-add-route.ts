import { useMutation } from "@tanstack/react-query";
import type { RouteSettings } from "#contracts/route.ts";
import { api } from "../api/client.ts";
import { useChangePreferences } from "../shell/use-change-preferences.ts";
import type { RouteTest } from "./test-result.tsx";
import { useCancellation } from "./use-cancellation.ts";

/** Tests a new route, saves it in the sidecar mode that the test picked, and starts chatting on it. */
export function useAddRoute(onAdded: (test: RouteTest) => void) {
  const change = useChangePreferences();
  const cancellation = useCancellation();
  const add = useMutation({
    async mutationFn({ settings, apiKey }: { settings: RouteSettings; apiKey?: string }) {
      const test = await api.models.test.mutate({ settings, apiKey }, { signal: cancellation.begin() });
      const { id } = await api.models.create.mutate({
        settings: { ...settings, sidecarMode: test.sidecarMode },
        apiKey,
      });
      change.mutate({ routeId: id });
      onAdded(test);
    },
  });
  return {
    start: add.mutate,
    isPending: add.isPending,
    error: add.error,
    cancel() {
      cancellation.cancel();
      add.reset();
    },
  };
}
