import { useEffect, useEffectEvent } from "react";
import type { Message } from "#contracts/conversation.ts";
import { useSession } from "../shell/session.ts";
import type { Draft } from "./use-draft.ts";
import type { ThreadState } from "./use-thread.ts";

/** The keys of each shortcut, as the help sheet lists them. `Mod` is Ctrl or ⌘. */
export const shortcuts = {
  send: "Enter",
  newLine: "Shift+Enter",
  stop: "Escape",
  previous: "ArrowLeft",
  next: "ArrowRight",
  editLast: "ArrowUp",
  editMine: "Mod+ArrowUp",
  retry: "Mod+Enter",
  continue: "Alt+Enter",
  suggest: "Mod+Shift+Enter",
  jump: "Mod+k",
  help: "Mod+/",
} as const;

export function keysOf(
  event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">,
): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  // Some layouts need Shift to type a slash.
  const shifted = shiftKey && key !== "/";
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shifted && "Shift", key].filter(Boolean).join("+");
}

/** The shortcuts that act on the thread. They give way to anything being typed, and to dialogs and menus. */
export function useShortcuts(
  conversationId: string,
  thread: ThreadState,
  draft: Draft,
  onHelp: () => void,
): void {
  const { store } = useSession();
  const { actions } = thread;

  function actionsOn(leaf: Message): Record<string, (() => void) | undefined> {
    const mine = () =>
      thread.ids.map((id) => store.message(id)).findLast((m) => m?.speaker === "user" && !m.deleted);
    const isReply = leaf.speaker === "agent";
    return {
      [shortcuts.previous]: () => actions.swipe(leaf, -1),
      [shortcuts.next]: () => actions.swipe(leaf, 1),
      [shortcuts.editLast]: () => actions.setEditing(leaf),
      [shortcuts.editMine]: () => actions.setEditing(mine() ?? null),
      [shortcuts.retry]: isReply ? () => actions.retry(leaf.id) : actions.reply,
      [shortcuts.continue]: isReply ? () => actions.continue(leaf.id) : undefined,
    };
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    const inComposer = target === draft.inputRef.current;
    if (event.defaultPrevented || event.isComposing || event.repeat) return;
    if (!inComposer && target.closest("input, textarea, select, [role=dialog], [role=menu]")) return;
    const keys = keysOf(event);
    const leaf = store.leaf(conversationId);
    const idle = leaf && leaf.status !== "streaming" && !draft.text && !thread.editing && !thread.hasLater;
    // Outside the composer, Up scrolls.
    const scrolls = event.key === "ArrowUp" && !inComposer;
    const action = keys === shortcuts.help ? onHelp : idle && !scrolls && actionsOn(leaf)[keys];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
