"use client";

import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { enter } from "./enter.ts";

export function SignInForm() {
  const t = useTranslations("entry");
  const signIn = useMutation({
    mutationFn: (typed: (field: string) => string) => enter(typed("name"), typed("password")),
  });
  return (
    <Form onSubmit={(typed) => signIn.mutate(typed)}>
      <TextField label={t("name")} name="name" autoComplete="username" autoCapitalize="none" required />
      <TextField
        label={t("password")}
        name="password"
        type="password"
        autoComplete="current-password"
        required
      />
      <ErrorNote error={signIn.error} />
      <Button type="submit" className="w-full" busy={signIn.isPending || signIn.isSuccess}>
        {t("signIn")}
      </Button>
      <p className="text-center text-muted text-sm">{t("forgot")}</p>
    </Form>
  );
}
