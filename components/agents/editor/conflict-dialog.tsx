import { useTranslations } from "next-intl";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextAreaField } from "../../ui/field.tsx";
import { useFieldName } from "./use-field-name.ts";
import { useFieldText } from "./use-field-text.ts";
import type { SoulDraft } from "./use-soul-draft.ts";

/** Shows both texts of a field that was also saved somewhere else, and asks which to go on with. */
export function ConflictDialog({
  draft,
  path,
  onClose,
}: {
  draft: SoulDraft;
  path: string;
  onClose(): void;
}) {
  const t = useTranslations("editor.conflict");
  const name = useFieldName()(path);
  const textOf = useFieldText();
  const sides = { mine: draft.fields[path], theirs: draft.saved[path] };
  return (
    <Dialog title={t("title", { name })} onClose={onClose}>
      <div className="space-y-6">
        {(["mine", "theirs"] as const).map((side) => (
          <div key={side} className="space-y-2">
            <TextAreaField
              label={t(`${side}.label`)}
              readOnly
              className="max-h-[25dvh]!"
              value={textOf(sides[side])}
            />
            <Button look="secondary" small onClick={() => draft.resolve(path, side)}>
              {t(`${side}.keep`)}
            </Button>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
