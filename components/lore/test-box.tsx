import { useMutation } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { limits } from "#contracts/limits.ts";
import { api } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { TrialReport } from "./trial-report.tsx";
import { saveDrafts } from "./use-autosave.ts";

export function TestBox({ bookId, onOpen }: { bookId: string; onOpen(entryId: string): void }) {
  const t = useTranslations("lore.test");
  const locale = useLocale();
  const [chatLength, setChatLength] = useState<number | undefined>(2);
  const trial = useMutation({
    mutationFn: (text: string) =>
      saveDrafts().then(() => api.lore.test.mutate({ bookId, text, chatLength, locale })),
  });
  return (
    <>
      <Section title={t("title")} lead={t("lead")}>
        <Form className="space-y-3" onSubmit={(typed) => trial.mutate(typed("text"))}>
          <TextField
            label={t("line")}
            name="text"
            autoComplete="off"
            maxLength={limits.messageCharacters}
            action={<Button type="submit">{t("run")}</Button>}
          />
          <Disclosure summary={t("later")}>
            <NumberField
              label={t("chatLength")}
              hint={t("chatLengthHint")}
              min={1}
              max={1_000_000}
              step={1}
              value={chatLength}
              onChange={setChatLength}
            />
          </Disclosure>
        </Form>
        <ErrorNote error={trial.error} />
      </Section>
      <div aria-live="polite" aria-busy={trial.isPending} className="space-y-8">
        {trial.data && <TrialReport trial={trial.data} onOpen={onOpen} />}
      </div>
    </>
  );
}
