"use client";

import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { LinkKind } from "#contracts/account.ts";
import { api } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { enter } from "./enter.ts";
import { NewPasswordField } from "./new-password-field.tsx";

/** `name` is set when the link belongs to an account that exists. */
export function LinkForm({ token, kind, name }: { token: string; kind: LinkKind; name: string | null }) {
  const t = useTranslations("entry");
  const redeem = useMutation({
    async mutationFn(typed: (field: string) => string) {
      const password = typed("password");
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      const account = await api.account.redeemLink.mutate({ token, name: typed("name"), password, timeZone });
      await enter(account.name, password);
    },
  });
  return (
    <Form onSubmit={(typed) => redeem.mutate(typed)}>
      <TextField
        label={t("name")}
        hint={name ? undefined : t("nameHint")}
        name="name"
        autoComplete="username"
        defaultValue={name ?? undefined}
        readOnly={name !== null}
        maxLength={64}
        pattern=".*\S.*"
        required
      />
      <NewPasswordField label={t("password")} />
      <ErrorNote error={redeem.error} />
      <Button type="submit" className="w-full" busy={redeem.isPending || redeem.isSuccess}>
        {t(`${kind}.submit`)}
      </Button>
    </Form>
  );
}
