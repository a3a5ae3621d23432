import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { LocalModelSource } from "#contracts/local-model.ts";
import { api, useTRPC } from "../api/client.ts";
import { newRoute } from "./new-route.ts";
import type { RouteTest } from "./test-result.tsx";
import { useAddRoute } from "./use-add-route.ts";

const pollMs = 500;

/** Takes a model from one click through its download and test to a saved route. The server owns the download. */
export function useBuiltInModel(onAdded: (test: RouteTest) => void) {
  const status = useQuery(
    useTRPC().localModel.status.queryOptions(undefined, {
      refetchInterval: ({ state }) => state.data?.job?.state === "running" && pollMs,
      refetchIntervalInBackground: true,
    }),
  );
  const command = useMutation({
    mutationFn: (call: () => Promise<void>) => call(),
    onSettled: () => status.refetch(),
  });
  const add = useAddRoute(onAdded);

  // A job that was done before this screen asked for it or saw it run has had its turn.
  const awaited = useRef(false);
  const job = status.data?.job;
  useEffect(() => {
    if (job?.state === "running") awaited.current = true;
    if (job?.state !== "done" || !awaited.current || command.isPending) return;
    awaited.current = false;
    add.start({
      settings: {
        ...newRoute("builtin", true, job.contextTokens),
        name: job.name.slice(0, 64),
        model: job.model,
      },
    });
  }, [job, command.isPending, add.start]);

  return {
    status: status.data,
    testing: add.isPending,
    busy: command.isPending,
    error: status.error ?? command.error ?? add.error,
    prepare: (source: LocalModelSource) =>
      command.mutate(async () => {
        add.cancel();
        await api.localModel.prepare.mutate(source);
        awaited.current = true;
      }),
    cancel: () => (add.isPending ? add.cancel() : command.mutate(() => api.localModel.cancel.mutate())),
    remove: (id: string) => command.mutate(() => api.localModel.remove.mutate({ id })),
  };
}
