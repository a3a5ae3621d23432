"use client";

import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { AppLink } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";
import { TitledPage } from "../shell/titled-page.tsx";
import { settingsPagesFor } from "./settings-pages.ts";

export function SettingsFrame({ children }: { children: ReactNode }) {
  const t = useTranslations();
  const { account } = useSession();
  const pathname = usePathname();
  return (
    <TitledPage title={t("shell.settings")}>
      <nav aria-label={t("shell.settings")} className="flex flex-wrap gap-x-5 border-b sm:gap-x-7">
        {settingsPagesFor(account).map(({ name, href }) => (
          <AppLink
            key={name}
            href={href}
            aria-current={pathname === href ? "page" : undefined}
            className="border-transparent border-b-2 py-2.5 font-medium text-muted text-sm -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {t(`settings.pages.${name}`)}
          </AppLink>
        ))}
      </nav>
      <div className="space-y-10">{children}</div>
    </TitledPage>
  );
}
