import type { Conversation, Message } from "#contracts/conversation.ts";

const at = "2027-01-01T00:00:00.000Z";

export const aMessage = (id: string, fields: Partial<Message> = {}): Message => ({
  id,
  conversationId: "chat",
  parentId: null,
  siblingIds: [id],
  siblingsAsOf: fields.siblingIds?.length ?? 1,
  speaker: "agent",
  speakerName: null,
  text: "",
  reasoning: "",
  status: "complete",
  finishReason: null,
  failure: null,
  presentation: null,
  edited: false,
  hidden: false,
  withheld: false,
  memoriesUsed: 0,
  proactive: false,
  hasHooks: false,
  pinned: false,
  deleted: false,
  revision: 1,
  createdAt: at,
  ...fields,
});

export const aConversation = (leafId: string, revision: number): Conversation => ({
  id: "chat",
  agentId: "mira",
  locale: "en",
  kind: "companion",
  title: "",
  personaId: null,
  routeId: null,
  lorebookId: null,
  note: null,
  trial: false,
  archived: false,
  deleted: false,
  leafId,
  laterId: null,
  pinnedIds: [],
  pinnedElsewhereIds: [],
  preview: "",
  unread: 0,
  revision,
  updatedAt: at,
});

export const aDelta = (offset: number, text: string, revision = 1) =>
  ({ type: "delta", messageId: "reply", revision, channel: "text", offset, text }) as const;
