import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { LorebookFields, LorebookView } from "#contracts/lore.ts";
import { exportPath } from "#contracts/transfer.ts";
import { api, useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { useNavigate } from "../shell/navigation.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { CheckField, TextField } from "../ui/field.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { bindFields } from "./bind-fields.ts";
import { LinkedAgents } from "./linked-agents.tsx";
import { SaveProblems, SaveStatus } from "./save-state.tsx";
import { saveDrafts, useAutosave } from "./use-autosave.ts";
import { useLoreChange } from "./use-lore-change.ts";

export function BookSettings({ book }: { book: LorebookView }) {
  const t = useTranslations("lore");
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const bookId = book.id;
  const queryKey = useTRPC().lore.book.queryKey({ bookId });
  const form = useAutosave({
    id: bookId,
    stored: book.fields,
    queryKey,
    send: (edit) => api.lore.edit.mutate({ bookId, ...edit }),
    remember: (changes) =>
      queryClient.setQueryData(queryKey, (old) => old && { ...old, fields: { ...old.fields, ...changes } }),
  });
  const bind = bindFields(form);
  const labels = (field: Exclude<keyof LorebookFields, "name">) => ({
    label: t(`settings.${field}.label`),
    hint: t(`settings.${field}.hint`),
  });
  // What is saved is trimmed, and must not swallow the space before the next word.
  const [typedName, setTypedName] = useState<string>();
  const { options, offerUndo } = useLoreChange();
  const remove = useMutation({
    onError: options.onError,
    async mutationFn() {
      await saveDrafts();
      await api.lore.delete.mutate({ bookId });
      navigate("/lore");
      offerUndo(t("settings.deleted", { name: form.values.name }), () => api.lore.restore.mutate({ bookId }));
    },
  });

  return (
    <>
      <div className="space-y-3">
        <TextField
          label={t("settings.name")}
          maxLength={64}
          autoComplete="off"
          value={typedName ?? form.values.name}
          onBlur={() => setTypedName(undefined)}
          onChange={({ target: { value } }) => {
            setTypedName(value);
            if (value.trim()) form.set("name", value.trim());
          }}
        />
        <SaveStatus form={form} />
        <SaveProblems form={form} />
      </div>

      <Section title={t("settings.where")} lead={t("links.bookLead")}>
        <CheckField {...labels("everywhere")} {...bind.check("everywhere")} />
        <LinkedAgents book={book} />
      </Section>

      <Section title={t("settings.how")}>
        <CheckField {...labels("latePlacement")} {...bind.check("latePlacement")} />
        <Disclosure summary={t("settings.advanced")}>
          <div className="grid gap-4 sm:grid-cols-2">
            <NumberField {...labels("scanDepth")} {...bind.number("scanDepth")} />
            <NumberField
              {...labels("budgetPercent")}
              {...bind.number("budgetPercent", { min: 1, max: 100, step: "any" })}
            />
          </div>
          <CheckField {...labels("wholeWords")} {...bind.check("wholeWords")} />
          <CheckField {...labels("caseSensitive")} {...bind.check("caseSensitive")} />
          <CheckField {...labels("recursive")} {...bind.check("recursive")} />
          {form.values.recursive && (
            <NumberField {...labels("recursionSteps")} {...bind.optionalNumber("recursionSteps")} />
          )}
        </Disclosure>
      </Section>

      <div className="flex flex-wrap gap-2 border-t pt-6">
        <ButtonLink look="secondary" download href={exportPath(bookId)}>
          <Download className="size-4" />
          {t("export")}
        </ButtonLink>
        <Button look="secondary" icon={Trash2} busy={remove.isPending} onClick={() => remove.mutate()}>
          {t("settings.delete")}
        </Button>
      </div>
    </>
  );
}
