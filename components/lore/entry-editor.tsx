import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowLeft, Copy, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { LorebookView, LoreEntry } from "#contracts/lore.ts";
import { api, useTRPC } from "../api/client.ts";
import { IconButton } from "../ui/button.tsx";
import { CheckField, TextAreaField, TextField } from "../ui/field.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { bindFields } from "./bind-fields.ts";
import { EntryRules } from "./entry-rules.tsx";
import { SaveProblems, SaveStatus } from "./save-state.tsx";
import { saveDrafts, useAutosave } from "./use-autosave.ts";
import { useLoreChange } from "./use-lore-change.ts";
import { WordsField } from "./words-field.tsx";

interface EntryEditorProps {
  book: LorebookView;
  entryId: string;
  onSelect(entryId: string | undefined): void;
}

// Otherwise the way here by keyboard would lead through every later row of the list.
function takeFocus(section: HTMLElement | null): void {
  if (!section?.contains(document.activeElement)) section?.focus();
}

export function EntryEditor(props: EntryEditorProps) {
  const t = useTranslations("lore.entry");
  const query = useQuery(
    useTRPC().lore.entry.queryOptions({ bookId: props.book.id, entryId: props.entryId }),
  );
  return (
    <section
      ref={takeFocus}
      tabIndex={-1}
      aria-label={t("region")}
      className="min-w-0 flex-1 scroll-pt-24 overflow-y-auto outline-none"
    >
      <div className="sticky top-0 z-11 h-0 w-fit lg:hidden">
        <IconButton
          icon={ArrowLeft}
          label={t("back")}
          className="m-2"
          onClick={() => props.onSelect(undefined)}
        />
      </div>
      {query.data ? (
        <EntryForm {...props} stored={query.data} />
      ) : (
        <div className="px-4 pt-14">
          <LoadProblem query={query} />
        </div>
      )}
    </section>
  );
}

function EntryForm({ book, entryId, onSelect, stored }: EntryEditorProps & { stored: LoreEntry }) {
  const t = useTranslations("lore.entry");
  const queryClient = useQueryClient();
  const ref = { bookId: book.id, entryId };
  const queryKey = useTRPC().lore.entry.queryKey(ref);
  const form = useAutosave({
    id: entryId,
    stored,
    queryKey,
    send: (edit) => api.lore.editEntry.mutate({ ...ref, ...edit }),
    remember: (changes) => queryClient.setQueryData(queryKey, (entry) => entry && { ...entry, ...changes }),
  });
  const bind = bindFields(form);
  const { options, offerUndo } = useLoreChange();
  const duplicate = useMutation({
    ...options,
    mutationFn: () => saveDrafts().then(async () => onSelect((await api.lore.duplicateEntry.mutate(ref)).id)),
  });
  const remove = useMutation({
    ...options,
    async mutationFn() {
      await saveDrafts();
      await api.lore.deleteEntry.mutate(ref);
      onSelect(undefined);
      offerUndo(t("deleted"), () => api.lore.restoreEntry.mutate(ref));
    },
  });

  return (
    <div className="mx-auto max-w-2xl px-4 pb-12 md:px-8">
      <div className="sticky top-0 z-10 -mx-1 space-y-2 bg-paper px-1 py-2">
        <div className="flex items-center justify-end gap-1 max-lg:ps-9 [&>p]:me-auto">
          <SaveStatus form={form} />
          <IconButton
            icon={Copy}
            label={t("duplicate")}
            disabled={duplicate.isPending}
            onClick={() => duplicate.mutate()}
          />
          <IconButton
            icon={Trash2}
            label={t("delete")}
            disabled={remove.isPending}
            onClick={() => remove.mutate()}
          />
        </div>
        <SaveProblems form={form} />
      </div>
      <div className="space-y-5">
        <TextField
          label={t("title")}
          placeholder={t("titleHint")}
          autoComplete="off"
          autoFocus={!stored.title && !stored.content}
          {...bind.text("title")}
        />
        <WordsField label={t("keys")} hint={t("keysHint")} {...bind.value("keys")} />
        <TextAreaField label={t("content")} hint={t("contentHint")} rows={8} {...bind.text("content")} />
        <div className="grid gap-4 sm:grid-cols-2">
          <CheckField label={t("enabled")} hint={t("enabledHint")} {...bind.check("enabled")} />
          <CheckField label={t("constant")} hint={t("constantHint")} {...bind.check("constant")} />
        </div>
        <EntryRules form={form} settings={book.fields} />
      </div>
    </div>
  );
}
