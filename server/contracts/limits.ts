export const limits = {
  messageCharacters: 100_000,
  passwordMinCharacters: 8,
  passwordMaxCharacters: 256,
  requestBytes: 1024 * 1024,
  /** A `/v1` request carries its whole history. */
  completionRequestBytes: 16 * 1024 * 1024,
} as const;
