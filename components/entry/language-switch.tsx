"use client";

import { Languages } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale } from "next-intl";
import { locales } from "#contracts/locale.ts";
import { languageNames, localeCookie } from "../../i18n/locale-cookie.ts";
import { Button } from "../ui/button.tsx";

const yearSeconds = 365 * 24 * 60 * 60;

export function LanguageSwitch() {
  const router = useRouter();
  const current = useLocale();
  return locales
    .filter((locale) => locale !== current)
    .map((locale) => (
      <Button
        key={locale}
        look="quiet"
        small
        lang={locale}
        icon={Languages}
        onClick={() => {
          // biome-ignore lint/suspicious/noDocumentCookie: pages on plain HTTP have no Cookie Store API
          document.cookie = `${localeCookie}=${locale}; path=/; max-age=${yearSeconds}; samesite=lax`;
          router.refresh();
        }}
      >
        {languageNames[locale]}
      </Button>
    ));
}
