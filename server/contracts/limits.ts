export const limits = {
  messageCharacters: 100_000,
  pinnedMessages: 20,
  titleCharacters: 200,
  passwordMinCharacters: 8,
  passwordMaxCharacters: 256,
  requestBytes: 1024 * 1024,
  /** A `/v1` request carries its whole history. */
  completionRequestBytes: 16 * 1024 * 1024,
  /** A Soul as JSON, with its greetings and translations and without its lore. */
  soulBytes: 2 * 1024 * 1024,
  agentNameCharacters: 256,
  portraitBytes: 100 * 1024 * 1024,
  portraitPixels: 64_000_000,
  /** A card, a CHARX or a lorebook file. */
  cardFileBytes: 100 * 1024 * 1024,
  /** The files in a CHARX, or the text chunks of a PNG. */
  cardFiles: 10_000,
  documentValues: 10_000_000,
  yamlFileBytes: 1024 * 1024,
  unpackedBytes: 300 * 1024 * 1024,
  chatFileBytes: 500 * 1024 * 1024,
  /** One line of a chat file, which is held in memory whole. */
  chatLineBytes: 64 * 1024 * 1024,
  searchCharacters: 200,
  /** A fact or a belief. An episodic record is as long as its message. */
  factCharacters: 1000,
  /** In one audience. */
  pinnedMemories: 20,
  /** In one step of a moderator's. */
  moderatedMemories: 200,
  reasonCharacters: 500,
  loreEntries: 50_000,
  loreEntriesPerPage: 100,
} as const;
