export type AuditCategory = "chat" | "life" | "action" | "delegation" | "memory" | "governance";

export type AuditVerdict =
  { intact: true; entries: number } | { intact: false; chainId: string; seq: number; reason: string };
