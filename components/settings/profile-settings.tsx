"use client";

import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { signOut } from "next-auth/react";
import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { locales } from "#contracts/locale.ts";
import { themes } from "#contracts/roles.ts";
import { languageNames } from "../../i18n/locale-cookie.ts";
import { useTRPC } from "../api/client.ts";
import { NewPasswordField } from "../entry/new-password-field.tsx";
import { useSession } from "../shell/session.ts";
import { useChangePreferences } from "../shell/use-change-preferences.ts";
import { Button } from "../ui/button.tsx";
import { SelectField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote, useErrorToast } from "../ui/problem-note.tsx";
import { Section } from "./section.tsx";

export function ProfileSettings() {
  const t = useTranslations();
  const { account } = useSession();
  const change = useChangePreferences();
  const shown = { ...account, ...(change.isPending && change.variables) };
  const leave = useMutation({
    mutationFn: () => signOut({ redirect: false }),
    onSuccess: () => location.assign("/sign-in"),
    onError: useErrorToast(),
  });
  return (
    <>
      <Section title={t("settings.profile.you")}>
        <Form
          onSubmit={(typed) =>
            change.mutate({ name: typed("name") }, { onSuccess: () => toast(t("common.saved")) })
          }
        >
          <TextField
            // A name changed elsewhere replaces this one, or Save would quietly put the old one back.
            key={account.name}
            label={t("entry.name")}
            hint={t("entry.nameHint")}
            name="name"
            defaultValue={account.name}
            maxLength={64}
            required
            action={
              <Button type="submit" look="secondary">
                {t("common.save")}
              </Button>
            }
          />
        </Form>
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField
            label={t("settings.profile.theme")}
            value={shown.theme}
            options={themes.map((theme) => [theme, t(`settings.profile.themes.${theme}`)])}
            onChange={(theme) => change.mutate({ theme })}
          />
          <SelectField
            label={t("settings.profile.language")}
            value={shown.locale ?? ""}
            options={[
              ["", t("settings.profile.followBrowser")],
              ...locales.map((locale) => [locale, languageNames[locale]] as const),
            ]}
            onChange={(locale) => change.mutate({ locale: locale || null })}
          />
        </div>
      </Section>
      <PasswordSettings />
      <Button look="secondary" icon={LogOut} busy={leave.isPending} onClick={() => leave.mutate()}>
        {t("settings.profile.signOut")}
      </Button>
    </>
  );
}

function PasswordSettings() {
  const t = useTranslations("settings.profile");
  const changePassword = useMutation(useTRPC().account.changePassword.mutationOptions());
  return (
    <Section title={t("password")} lead={t("passwordLead")}>
      <Form
        className="space-y-4"
        onSubmit={(typed, form) =>
          changePassword.mutate(
            { current: typed("current"), next: typed("password") },
            {
              onSuccess() {
                form.reset();
                toast(t("passwordChanged"));
              },
            },
          )
        }
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label={t("currentPassword")}
            name="current"
            type="password"
            autoComplete="current-password"
            required
          />
          <NewPasswordField label={t("newPassword")} />
        </div>
        <ErrorNote error={changePassword.error} />
        <Button type="submit" look="secondary" busy={changePassword.isPending}>
          {t("changePassword")}
        </Button>
      </Form>
    </Section>
  );
}
