/** What lets a token propose memories, each of which then waits for its user. */
export const memoryProposalScopes = [
  "action.discover.*",
  "action.dry-run.memory.propose",
  "action.verify.memory.propose",
  "action.commit.memory.propose",
] as const;

export const tokenScopes = ["chat", ...memoryProposalScopes] as const;
export type TokenScope = (typeof tokenScopes)[number];
