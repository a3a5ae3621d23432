import type { ChatState, Conversation, Message } from "#contracts/conversation.ts";
import type { EventFrame } from "#contracts/frames.ts";

/** As much of the branch in view as has been read, and the message before it if there is one. */
export interface Branch {
  ids: string[];
  missingId: string | null;
}

const noBranch: Branch = { ids: [], missingId: null };
// Words that arrive faster than this are painted together.
const paintIntervalMs = 40;

/** Whether one copy of a message is further along than another. */
function isAhead(copy: Message, other: Message): boolean {
  const progress = ({ revision, status, text, reasoning }: Message) => [
    revision,
    Number(status !== "streaming"),
    text.length + reasoning.length,
  ];
  const theirs = progress(other);
  return (
    (progress(copy)
      .map((value, index) => value - (theirs[index] ?? 0))
      .find(Boolean) ?? 0) > 0
  );
}

/**
 * What this page knows of the user's conversations. Answers to calls and frames from the stream arrive in any
 * order, and merge to the same result.
 */
export class ChatStore {
  readonly #conversations = new Map<string, Conversation>();
  readonly #messages = new Map<string, Message>();
  readonly #branches = new Map<string, Branch>();
  readonly #listeners = new Set<() => void>();
  #list: Conversation[] | undefined;
  #resting = false;
  #changedWhileResting = false;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  conversation(id: string): Conversation | undefined {
    return this.#conversations.get(id);
  }

  message(id: string | null | undefined): Message | undefined {
    return id ? this.#messages.get(id) : undefined;
  }

  leaf(conversationId: string): Message | undefined {
    return this.message(this.conversation(conversationId)?.leafId);
  }

  /** The most recently active first. */
  list(): Conversation[] {
    this.#list ??= [...this.#conversations.values()].sort(
      (a, b) => b.updatedAt.localeCompare(a.updatedAt) || b.id.localeCompare(a.id),
    );
    return this.#list;
  }

  branch(conversationId: string): Branch {
    const leafId = this.conversation(conversationId)?.leafId;
    if (!leafId) return noBranch;
    const branch = this.#branches.get(leafId) ?? this.#walkUpFrom(leafId);
    this.#branches.set(leafId, branch);
    return branch;
  }

  readonly merge = (state: Partial<ChatState>): void => {
    this.preload(state);
    this.#notify();
  };

  /** Merges without telling listeners, which React does not allow while it renders. */
  preload({ conversations = [], messages = [] }: Partial<ChatState>): void {
    for (const conversation of conversations) {
      if (conversation.revision <= (this.conversation(conversation.id)?.revision ?? 0)) continue;
      this.#conversations.set(conversation.id, conversation);
      this.#list = undefined;
    }
    for (const copy of messages) {
      const known = this.message(copy.id);
      if (!known) this.#branches.clear();
      const message = !known || isAhead(copy, known) ? copy : known;
      // A new sibling does not change a message's revision.
      const siblingIds =
        copy.siblingIds.length > (known?.siblingIds.length ?? 0) ? copy.siblingIds : known?.siblingIds;
      this.#messages.set(copy.id, { ...message, siblingIds: siblingIds ?? message.siblingIds });
    }
  }

  /** Returns false on a gap: the text before this piece never arrived. */
  addDelta({ messageId, revision, channel, offset, text }: Extract<EventFrame, { type: "delta" }>): boolean {
    const message = this.message(messageId);
    if (!message || message.revision < revision) return false;
    if (message.revision > revision || message.status !== "streaming") return true;
    const have = message[channel];
    if (offset > have.length) return false;
    this.#messages.set(messageId, { ...message, [channel]: have + text.slice(have.length - offset) });
    if (have) this.#notifySoon();
    else this.#notify();
    return true;
  }

  /** For when changes were missed: every thread is read again as it is shown. */
  forgetMessages(): void {
    this.#messages.clear();
    this.#branches.clear();
    this.#notify();
  }

  #walkUpFrom(leafId: string): Branch {
    const ids: string[] = [];
    let id: string | null = leafId;
    for (let message = this.message(id); message; message = this.message(id)) {
      ids.push(message.id);
      id = message.parentId;
    }
    return { ids: ids.reverse(), missingId: id };
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }

  #notifySoon(): void {
    this.#changedWhileResting = this.#resting;
    if (this.#resting) return;
    this.#resting = true;
    this.#notify();
    setTimeout(() => {
      this.#resting = false;
      if (this.#changedWhileResting) this.#notifySoon();
    }, paintIntervalMs);
  }
}
