import { type QueryKey, useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, useSyncExternalStore } from "react";
import { toast } from "sonner";
import type { Edit } from "#contracts/edit.ts";
import { Draft } from "./draft.ts";
import { useLoreChange } from "./use-lore-change.ts";

interface SavedRecord<Fields> {
  id: string;
  stored: Fields;
  /** The query that `stored` comes from. */
  queryKey: QueryKey;
  send(edit: Edit<Fields>): Promise<unknown>;
  /** Puts saved changes into that query's data. */
  remember(changes: Partial<Fields>): void;
}

const drafts = new Map<string, { save(): Promise<void> }>();

/** Sends whatever has been typed, before an action that reads it on the server. */
export async function saveDrafts(): Promise<void> {
  await Promise.all(Array.from(drafts.values(), (draft) => draft.save()));
}

export type Autosave<Fields extends object> = ReturnType<typeof useAutosave<Fields>>;

export function useAutosave<Fields extends object>({
  id,
  stored,
  queryKey,
  send,
  remember,
}: SavedRecord<Fields>) {
  const t = useTranslations("lore.saving");
  const queryClient = useQueryClient();
  const { refresh } = useLoreChange();
  const [draft] = useState(() => {
    async function save(edit: Edit<Fields>) {
      try {
        await send(edit);
        // A read that began before this save would bring the old value back.
        await queryClient.cancelQueries({ queryKey });
        remember(edit.changes);
      } finally {
        void refresh();
      }
    }
    const warn = () => toast.error(t("leftUnsaved"), { id: "leftUnsaved" });
    const draft = (drafts.get(id) as Draft<Fields> | undefined) ?? new Draft(save, warn);
    drafts.set(id, draft);
    return draft;
  });
  const unsaved = useSyncExternalStore(draft.subscribe, () => draft.unsaved);
  const values: Fields = {
    ...stored,
    ...Object.fromEntries(Array.from(unsaved, ([field, { value }]) => [field, value])),
  };
  return {
    values,
    set: <Field extends keyof Fields>(field: Field, value: Fields[Field]) =>
      draft.change(field, value, stored[field]),
    isSaved: unsaved.size === 0,
    refusals: [...unsaved]
      .filter(([, { error }]) => error)
      .map(([field, { value, error }]) => ({
        field: String(field),
        error,
        retry: () => draft.save(),
        discard: () => draft.discard(field),
        overwrite() {
          draft.discard(field);
          draft.change(field, value, stored[field]);
        },
      })),
  };
}
