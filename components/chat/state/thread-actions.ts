import { v7 as newId } from "uuid";
import type { DeleteRequest, EditRequest, MarkRequest } from "#contracts/chat-requests.ts";
import type { ChatState, Message, ThreadPage } from "#contracts/conversation.ts";
import { api } from "../../api/client.ts";
import type { ChatStore } from "./chat-store.ts";

/** Where the reader should be taken: to the end, to a message that they asked for, or just near one. */
export type Spot = { at: "latest" } | { at: "found" | "near"; messageId: string };

export interface WindowControl {
  /** Keeps the rows as they are, so that the stream's news of a change does not show ahead of its page. */
  hold(holding: boolean): void;
  show(page: ThreadPage): void;
  goTo(spot: Spot): void;
}

interface Feedback {
  showError(error: unknown): void;
  offerUndo(count: number, undo: () => void): void;
  wayBack: { remember(leafId: string): void; forget(): void };
}

/** Everything that a reader can do to a thread. Only the edits throw, since their form shows its own errors. */
export function threadActions(
  store: ChatStore,
  conversationId: string,
  view: WindowControl,
  { showError, offerUndo, wayBack }: Feedback,
) {
  const underWay = new Set<string>();

  /** A second press while the first is under way does nothing. */
  function once(name: string, work: () => Promise<unknown>): void {
    if (underWay.has(name)) return;
    underWay.add(name);
    void work()
      .catch(showError)
      .finally(() => underWay.delete(name));
  }

  async function change<Page extends ThreadPage>(call: Promise<Page>): Promise<Page> {
    view.hold(true);
    try {
      view.show(await call);
      return call;
    } finally {
      view.hold(false);
    }
  }

  async function turn(call: Promise<ChatState>): Promise<void> {
    store.merge(await call);
    view.goTo({ at: "latest" });
  }

  function stayNear(messageId: string): void {
    view.goTo(store.leaf(conversationId)?.id === messageId ? { at: "latest" } : { at: "near", messageId });
  }

  const select = (messageId: string) =>
    once(`select ${messageId}`, async () => {
      await change(api.chat.selectBranch.mutate({ messageId }));
      stayNear(messageId);
    });

  const retry = (messageId: string) =>
    once(`retry ${messageId}`, () => turn(api.chat.retry.mutate({ id: newId(), messageId })));

  return {
    select,
    retry,
    /** Shows the version before or after. Past an agent's last one, it has another written. */
    swipe({ id, siblingIds, speaker, deleted }: Message, by: -1 | 1): void {
      const siblingId = siblingIds[siblingIds.indexOf(id) + by];
      if (siblingId) select(siblingId);
      else if (by > 0 && speaker === "agent" && !deleted) retry(id);
    },
    reply: () => once("reply", () => turn(api.chat.reply.mutate({ id: newId(), conversationId }))),
    continue: (messageId: string) =>
      once(`continue ${messageId}`, () => turn(api.chat.continue.mutate({ id: newId(), messageId }))),
    branchFrom: (messageId: string) =>
      once(`branch ${messageId}`, async () => {
        await change(api.chat.branchFrom.mutate({ messageId }));
        stayNear(messageId);
      }),
    mark: (request: MarkRequest) =>
      once(JSON.stringify(request), async () => store.merge(await api.chat.markMessage.mutate(request))),
    delete: (messageId: string, scope: DeleteRequest["scope"]) =>
      once(`delete ${messageId}`, async () => {
        const deletionId = newId();
        const { count } = await change(api.chat.deleteMessages.mutate({ id: deletionId, messageId, scope }));
        offerUndo(count, function undo() {
          change(api.chat.undoDeletion.mutate({ deletionId })).then(
            () => stayNear(messageId),
            (error) => {
              showError(error);
              offerUndo(count, undo);
            },
          );
        });
      }),
    async save(request: EditRequest): Promise<void> {
      await change(api.chat.editMessage.mutate(request));
      stayNear(request.id);
    },
    resend: (request: EditRequest) => turn(api.chat.resendMessage.mutate(request)),
    /** Scrolls to any message, and first brings its branch into view if need be. */
    reveal: (messageId: string) =>
      once(`reveal ${messageId}`, async () => {
        const read = () => api.chat.thread.query({ conversationId, aroundId: messageId });
        const page = await read();
        await change(
          page.pageEndId ? Promise.resolve(page) : api.chat.selectBranch.mutate({ messageId }).then(read),
        );
        const leftId = page.conversations[0]?.leafId;
        if (leftId && !page.pageEndId) wayBack.remember(leftId);
        view.goTo({ at: "found", messageId });
      }),
    goBack: (messageId: string) =>
      once(`back ${messageId}`, async () => {
        await change(api.chat.selectBranch.mutate({ messageId }));
        wayBack.forget();
        view.goTo({ at: "latest" });
      }),
    forgetWayBack: wayBack.forget,
    toLatest: () => view.goTo({ at: "latest" }),
  };
}
