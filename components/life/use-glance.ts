import { useQuery } from "@tanstack/react-query";
import type { LifeGlance } from "#contracts/life.ts";
import { useTRPC } from "../api/client.ts";
import { minuteMs } from "./wall-clock.ts";

/** What the agent of a conversation is doing, feeling and planning. */
export function useGlance(conversationId: string): LifeGlance | undefined {
  return useQuery(useTRPC().life.glance.queryOptions({ conversationId }, { staleTime: minuteMs })).data;
}
