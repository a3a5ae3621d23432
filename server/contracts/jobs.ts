import * as z from "zod";

/** Every queue with the payload of its jobs. A payload is parsed on receipt, since a job can outlive a deploy. */
export const jobSchemas = {
  upkeep: z.object({ task: z.enum(["recover-workflows", "sync-realm", "settle-approvals", "prune"]) }),
  push: z.object({}),
  summaries: z.object({}),
  life: z.object({}),
  growth: z.object({}),
  replication: z.object({}),
  learning: z.object({}),
  indexing: z.object({}),
  consolidation: z.object({}),
};
export type QueueName = keyof typeof jobSchemas;
export type Job<Queue extends QueueName> = z.infer<(typeof jobSchemas)[Queue]>;
