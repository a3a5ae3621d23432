"use client";

import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { AppLink } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";
import { settingsPagesFor } from "./settings-pages.ts";

export function SettingsFrame({ children }: { children: ReactNode }) {
  const t = useTranslations();
  const { account } = useSession();
  const pathname = usePathname();
  return (
    <div className="min-w-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]">
      <div className="mx-auto max-w-2xl space-y-7 px-4 pt-4 pb-12 md:px-8 md:pt-12">
        <header className="flex items-center gap-1">
          <BackToChats />
          <h1 className="font-serif text-3xl">{t("shell.settings")}</h1>
        </header>
        <nav aria-label={t("shell.settings")} className="flex gap-5 overflow-x-auto border-b sm:gap-7">
          {settingsPagesFor(account).map(({ name, href, icon: Icon }) => (
            <AppLink
              key={name}
              href={href}
              aria-current={pathname === href ? "page" : undefined}
              className="flex shrink-0 items-center gap-2 border-transparent border-b-2 py-2.5 font-medium text-muted text-sm -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
            >
              <Icon className="size-4 max-sm:hidden" />
              {t(`settings.pages.${name}`)}
            </AppLink>
          ))}
        </nav>
        <div className="space-y-10">{children}</div>
      </div>
    </div>
  );
}
