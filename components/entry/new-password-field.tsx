import { useTranslations } from "next-intl";
import { limits } from "#contracts/limits.ts";
import { TextField } from "../ui/field.tsx";

export function NewPasswordField({ label }: { label: string }) {
  const t = useTranslations("entry");
  return (
    <TextField
      label={label}
      hint={t("passwordHint", { count: limits.passwordMinCharacters })}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={limits.passwordMinCharacters}
      maxLength={limits.passwordMaxCharacters}
      required
    />
  );
}
