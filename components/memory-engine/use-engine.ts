import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "../api/client.ts";

export function useRefreshEngine(): () => Promise<void> {
  const queries = useQueryClient();
  const filter = useTRPC().memoryEngine.status.queryFilter();
  return () => queries.invalidateQueries(filter);
}

export function useConfigureEngine() {
  return useMutation(useTRPC().memoryEngine.configure.mutationOptions({ onSuccess: useRefreshEngine() }));
}
