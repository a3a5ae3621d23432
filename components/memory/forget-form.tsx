import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocale, useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { CheckField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { FallPreview } from "./fall-preview.tsx";

export function ForgetForm({ id, onDone, onCancel }: { id: string; onDone(): void; onCancel(): void }) {
  const t = useTranslations();
  const trpc = useTRPC();
  const fall = useQuery(
    trpc.memory.previewForgetting.queryOptions({ id, locale: useLocale() }, { gcTime: 0 }),
  );
  const forget = useMutation(trpc.memory.forget.mutationOptions({ onSuccess: onDone }));
  const count = fall.data?.standingMessageCount ?? 0;
  return (
    <Form
      className="space-y-4"
      onSubmit={(typed) => forget.mutate({ id, hideMessages: typed("hide") !== "" })}
    >
      <h3 className="font-serif text-lg">{t("memory.forgetQuestion")}</h3>
      {fall.data ? <FallPreview fall={fall.data} /> : !fall.error && <Spinner />}
      {count > 0 && (
        <CheckField
          name="hide"
          defaultChecked
          label={t("memory.hideMessages", { count })}
          hint={t("memory.hideMessagesHint")}
        />
      )}
      <ErrorNote error={forget.error ?? fall.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button look="secondary" autoFocus onClick={onCancel}>
          {t("common.cancel")}
        </Button>
        <Button type="submit" look="danger" disabled={!fall.data} busy={forget.isPending}>
          {t("memory.forgetForGood")}
        </Button>
      </div>
    </Form>
  );
}
