import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { type MemberCap, mostCapTokens, startingCapTokens } from "#contracts/spending.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

const kinds = ["default", "tokens", "none"] as const;
type Kind = (typeof kinds)[number];

interface CapDialogProps {
  title: string;
  cap: MemberCap;
  offersDefault?: boolean;
  save(cap: MemberCap): Promise<unknown>;
  onClose(): void;
}

export function CapDialog({ title, cap, offersDefault, save, onClose }: CapDialogProps) {
  const t = useTranslations("spending.admin");
  const common = useTranslations("common");
  const [kind, setKind] = useState<Kind>(typeof cap === "number" ? "tokens" : (cap ?? "none"));
  const [tokens, setTokens] = useState<number | undefined>(typeof cap === "number" ? cap : startingCapTokens);
  const saving = useMutation({ mutationFn: save, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        onSubmit={() => saving.mutate({ default: "default" as const, tokens: tokens ?? 0, none: null }[kind])}
      >
        <SelectField
          label={t("kind")}
          value={kind}
          options={kinds
            .filter((each) => offersDefault || each !== "default")
            .map((each) => [each, t(`kinds.${each}`)])}
          onChange={setKind}
        />
        {kind === "tokens" && (
          <NumberField
            label={t("tokens")}
            hint={t("tokensHint")}
            required
            min={0}
            max={mostCapTokens}
            step={1}
            value={tokens}
            onChange={setTokens}
          />
        )}
        <ErrorNote error={saving.error} />
        <Button type="submit" busy={saving.isPending}>
          {common("save")}
        </Button>
      </Form>
    </Dialog>
  );
}
