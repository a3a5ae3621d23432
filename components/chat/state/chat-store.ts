import type { ChatState, Conversation, Message } from "#contracts/conversation.ts";
import type { EventFrame } from "#contracts/frames.ts";

/** As much of a branch as has been read, without its unseen links, and the message before that if there is one. */
export interface Branch {
  ids: string[];
  missingId: string | null;
}

type Fork = Pick<Message, "siblingIds" | "siblingsAsOf">;

const forkOf = ({ parentId, conversationId }: Message) => parentId ?? conversationId;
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
  readonly #forks = new Map<string, Fork>();
  readonly #branches = new Map<string, Branch>();
  readonly #listeners = new Set<() => void>();
  readonly #lists = new Map<boolean, Conversation[]>();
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
  list(archived = false): Conversation[] {
    const list =
      this.#lists.get(archived) ??
      [...this.#conversations.values()]
        .filter(
          (conversation) =>
            conversation.archived === archived && !conversation.trial && !conversation.deleted,
        )
        .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt) || b.id.localeCompare(a.id));
    this.#lists.set(archived, list);
    return list;
  }

  /** The branch in view, up to its leaf or to some earlier message. */
  branch(conversationId: string, endId = this.conversation(conversationId)?.leafId): Branch {
    if (!endId) return noBranch;
    const branch = this.#branches.get(endId) ?? this.#walkUpFrom(endId);
    this.#branches.set(endId, branch);
    return branch;
  }

  /** Whether every message from this one to the leaf has been read. */
  leadsToLeaf(conversationId: string, id: string): boolean {
    let message = this.leaf(conversationId);
    while (message && message.id !== id) message = this.message(message.parentId);
    return message !== undefined;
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
      this.#lists.clear();
    }
    if (messages.length > 0) this.#branches.clear();
    for (const copy of messages) {
      this.#learnFork(copy);
      const known = this.message(copy.id);
      if (!known || isAhead(copy, known))
        this.#messages.set(copy.id, { ...copy, ...this.#forks.get(forkOf(copy)) });
    }
  }

  /** Siblings come and go without changing each other's revisions, so news of one is news of them all. */
  #learnFork(copy: Message): void {
    const { siblingIds, siblingsAsOf } = copy;
    const before = this.#forks.get(forkOf(copy));
    if (before && before.siblingsAsOf >= siblingsAsOf) return;
    this.#forks.set(forkOf(copy), { siblingIds, siblingsAsOf });
    for (const id of new Set([...(before?.siblingIds ?? []), ...siblingIds, copy.id])) {
      const known = this.message(id);
      if (known && forkOf(known) === forkOf(copy))
        this.#messages.set(id, { ...known, siblingIds, siblingsAsOf });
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
    this.#forks.clear();
    this.#branches.clear();
    this.#notify();
  }

  #walkUpFrom(endId: string): Branch {
    const ids: string[] = [];
    let id: string | null = endId;
    for (let message = this.message(id); message; message = this.message(id)) {
      // A deleted message keeps its row only as the way to its other versions.
      if (!message.deleted || message.siblingIds.length > 1) ids.push(message.id);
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
