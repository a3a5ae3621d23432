import { ArrowUp, Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { Button, IconButton } from "../../ui/button.tsx";
import { TextAreaField } from "../../ui/field.tsx";

interface LinesFieldProps {
  field: "greetings" | "conversationStarters";
  lines: string[];
  readOnly: boolean;
  onChange(lines: string[]): void;
}

export function LinesField({ field, lines, readOnly, onChange }: LinesFieldProps) {
  const t = useTranslations("editor");
  const nameOf = (at: number) => t(`fields.${field}.item`, { number: at + 1 });
  function remove(at: number): void {
    onChange(lines.toSpliced(at, 1));
    if (!lines[at]) return;
    toast(t("lineRemoved", { name: nameOf(at) }), {
      action: { label: t("undo"), onClick: () => onChange(lines) },
    });
  }
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="mb-1 font-serif text-xl">{t(`fields.${field}.label`)}</legend>
      <p className="text-muted text-sm">{t(`fields.${field}.hint`)}</p>
      {lines.map((line, at) => (
        <div key={at} className="relative pt-1">
          <TextAreaField
            label={nameOf(at)}
            dir="auto"
            readOnly={readOnly}
            className={field === "conversationStarters" ? "min-h-11!" : undefined}
            value={line}
            onChange={(event) => onChange(lines.with(at, event.target.value))}
          />
          {!readOnly && (
            <span className="absolute end-0 -top-1 flex">
              {at > 0 && (
                <IconButton
                  small
                  icon={ArrowUp}
                  label={t("moveUp", { name: nameOf(at) })}
                  onClick={() => onChange(lines.toSpliced(at, 1).toSpliced(at - 1, 0, line))}
                />
              )}
              <IconButton
                small
                icon={Trash2}
                label={t("removeLine", { name: nameOf(at) })}
                onClick={() => remove(at)}
              />
            </span>
          )}
        </div>
      ))}
      {!readOnly && (
        <Button look="secondary" small icon={Plus} onClick={() => onChange([...lines, ""])}>
          {t(`fields.${field}.add`)}
        </Button>
      )}
    </fieldset>
  );
}
