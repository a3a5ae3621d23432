/** Every way a request can fail, with the HTTP status it maps to and its English wording. */
export const errorCatalog = {
  BAD_INPUT: [400, "The request is not valid."],
  BAD_CONFIG: [500, "Wayfolk cannot start with these settings."],
  NOT_SIGNED_IN: [401, "Sign in, or send a valid API token."],
  FORBIDDEN: [403, "You are not allowed to do that."],
  NOT_FOUND: [404, "That does not exist."],
  TOO_LARGE: [413, "The request is too large."],
  TOO_MANY_ATTEMPTS: [429, "Too many attempts. Wait a minute and try again."],
  INTERNAL: [500, "Something went wrong on the server."],

  NAME_TAKEN: [409, "That name is taken."],
  LINK_INVALID: [400, "This link has expired or was already used."],
  WRONG_PASSWORD: [403, "That password is not right."],
  LAST_ADMIN: [409, "An instance needs at least one admin."],
  EDIT_CONFLICT: [409, "This was changed somewhere else in the meantime."],
  IDEMPOTENCY_KEY_REUSED: [409, "This id was already used for a different request."],
  ILLEGAL_TRANSITION: [409, "That step is not possible in the current state."],
  AUDIT_BROKEN: [500, "The audit chain is broken."],
  REALM_UNAVAILABLE: [503, "The Realm database cannot be reached."],

  LORE_KEY_TOO_SLOW: [400, "This regex key could take too long to match."],

  REPLY_IN_PROGRESS: [409, "A reply is still being written."],
  TOO_MANY_PINS: [409, "This conversation has as many pinned messages as it can hold."],
  INTERRUPTED: [503, "The server stopped while this reply was being written."],

  MEMORY_OFF: [409, "Memory is turned off."],
  MEMORY_WITHDRAWN: [409, "That memory has been withdrawn."],
  MEMORY_SEALED: [403, "That memory is private. It takes a report or a break-glass."],
  TOO_MANY_PINNED_MEMORIES: [409, "As many memories are pinned here as can be."],

  UNKNOWN_ACTION: [404, "There is no such action."],
  SCOPE_MISSING: [403, "The token that asks may not do that, or has been revoked."],
  ALREADY_ASKED: [409, "The same request is waiting already, or was declined."],
  TOO_MANY_PENDING: [429, "Too many requests are waiting for an answer."],
  APPROVAL_CLOSED: [409, "This request is no longer waiting for an answer."],
  APPROVAL_EXPIRED: [409, "This request has expired."],
  APPROVAL_CHANGED: [409, "This request would no longer do what was shown."],
  MEMORY_DORMANT: [409, "That memory comes from a message that is not in view."],
  GROWTH_REFUSED: [409, "The growth contract does not allow that."],

  HOOK_REJECTED: [409, "That cannot be planned."],
  HOOK_ENDED: [409, "That plan is no longer waiting."],
  BAD_LIFE_TURN: [502, "The model's answer could not be read as a life turn."],

  BAD_CARD_FILE: [400, "That file cannot be read as a card or a lorebook."],
  PLAIN_PICTURE: [400, "That is a plain picture. It holds no character."],
  CARD_ENCRYPTED: [400, "That card is encrypted. Export it from RisuAI again, without a password."],
  PORTRAIT_SKIPPED: [400, "The card's picture cannot be used as a portrait."],
  CARD_BOOK_DIFFERS: [
    400,
    "The card uses its own copy of a lorebook, and yours differs. To use yours, link it in the agent's Lore tab:",
  ],
  LORE_KEY_SKIPPED: [400, "This regex key could take too long to match, so it is kept but passed over:"],

  NO_MODEL: [409, "No model is set up yet."],
  SPENDING_CAP_REACHED: [
    429,
    "You have reached your daily cap on this instance's models. Use a model of your own, ask an admin for more, or wait.",
  ],
  ADDRESS_NOT_ALLOWED: [403, "Only an admin can use a model at a private address."],
  MODEL_UNREACHABLE: [502, "The model's server cannot be reached."],
  MODEL_KEY_REJECTED: [502, "The model's provider did not accept the API key."],
  MODEL_NOT_FOUND: [502, "The provider does not know this model or address."],
  MODEL_RATE_LIMITED: [429, "The model's provider is limiting requests."],
  MODEL_QUOTA_SPENT: [429, "The account at the model's provider is out of credit or quota."],
  MODEL_TIMEOUT: [504, "The model took too long to answer."],
  MODEL_CONTEXT_FULL: [400, "The message does not fit in the model's context."],
  MODEL_REFUSED: [502, "The provider's content filter stopped the reply."],
  MODEL_BAD_REQUEST: [502, "The provider rejected the request."],
  MODEL_FAILED: [502, "The model's provider reported an error."],
  MODEL_STREAM_CUT: [502, "The connection to the model broke before the reply ended."],
  MODEL_BAD_DRAFT: [502, "The model's answer could not be read as a draft."],
  MODEL_BAD_FRAME: [502, "The model's server sent something that is not a reply."],
  MODEL_EMPTY_REPLY: [502, "The model ended its reply without saying anything."],

  LOCAL_MODEL_INSTALL_FAILED: [502, "The built-in model runtime could not be installed."],
  LOCAL_MODEL_DOWNLOAD_FAILED: [502, "The model could not be downloaded."],
  LOCAL_MODEL_BAD_FILE: [400, "That file is not a GGUF model that can be read."],
  LOCAL_MODEL_LOAD_FAILED: [502, "The built-in model could not be loaded."],
  EMBEDDER_FAILED: [502, "The embedding model could not be run."],
  DISK_FULL: [507, "There is not enough free disk space."],

  HINDSIGHT_UNREACHABLE: [502, "Hindsight cannot be reached."],
  HINDSIGHT_KEY_REJECTED: [502, "Hindsight did not accept the API key."],
  HINDSIGHT_TIMEOUT: [504, "Hindsight took too long to answer."],
  HINDSIGHT_FAILED: [502, "Hindsight's answer was not the one expected."],
  HINDSIGHT_INSTALL_FAILED: [502, "Hindsight could not be installed."],
  HINDSIGHT_ENDED: [502, "Hindsight's process ended."],

  BAD_CHAT_FILE: [400, "This chat cannot be read."],
  CHAT_AGENT_UNKNOWN: [409, "None of your agents is this chat's character."],
  CHAT_AGENT_AMBIGUOUS: [409, "Several of your agents have the name of this chat's character."],
} as const satisfies Record<string, readonly [status: number, message: string]>;

export type ErrorCode = keyof typeof errorCatalog;

/** An error as it is stored and sent. `detail` is the cause in its source's own words. */
export interface Detail {
  /** In English, or in the words of the provider or the library that it came from. */
  detail?: string;
  /** Lets a screen say `detail` in its own language. */
  reason?: { key: string; values: Record<string, string> };
}

export interface Failure extends Detail {
  code: ErrorCode;
}

export class WayfolkError extends Error {
  readonly code: ErrorCode;
  readonly detail: Detail["detail"];
  readonly reason: Detail["reason"];

  constructor(code: ErrorCode, more: string | Detail = {}, options?: ErrorOptions) {
    const { detail, reason }: Detail = typeof more === "string" ? { detail: more } : more;
    super(describeFailure({ code, detail }), options);
    this.name = "WayfolkError";
    this.code = code;
    this.detail = detail;
    this.reason = reason;
  }
}

export function describeFailure({ code, detail }: Failure): string {
  const [, message] = errorCatalog[code];
  return detail ? `${message} ${detail}` : message;
}

export function statusOf(code: ErrorCode): number {
  return errorCatalog[code][0];
}

/** An unexpected error's text may hold internals, so only its kind leaves the server. */
export function toFailure(error: unknown): Failure {
  if (!(error instanceof WayfolkError)) return { code: "INTERNAL" };
  const { code, detail, reason } = error;
  return { code, ...(detail && { detail }), ...(reason && { reason }) };
}
