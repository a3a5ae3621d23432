/** Whose voice a text that is put into the history takes. */
export const promptRoles = ["system", "user", "agent"] as const;
export type PromptRole = (typeof promptRoles)[number];
