import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { TextAreaField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

interface TextFormProps {
  label: string;
  hint?: string;
  initial?: string;
  maxLength: number;
  action: string;
  danger?: boolean;
  request: { error: unknown; isPending: boolean };
  onSubmit(text: string, typed: (name: string) => string): void;
  onCancel(): void;
  /** More fields. */
  children?: ReactNode;
}

/** Asks for a fact or a reason. */
export function TextForm({
  initial,
  action,
  danger,
  request,
  onSubmit,
  onCancel,
  children,
  ...field
}: TextFormProps) {
  const t = useTranslations("common");
  return (
    <Form className="space-y-4" onSubmit={(typed) => onSubmit(typed("text"), typed)}>
      <TextAreaField name="text" required autoFocus defaultValue={initial} {...field} />
      {children}
      <ErrorNote error={request.error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button look="secondary" onClick={onCancel}>
          {t("cancel")}
        </Button>
        <Button type="submit" look={danger ? "danger" : "primary"} busy={request.isPending}>
          {action}
        </Button>
      </div>
    </Form>
  );
}
