import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import type { Account } from "#contracts/account.ts";
import { api } from "../api/client.ts";

/** Keeps the page in the account's theme, language and time zone, wherever they were changed. */
export function useAppliedPreferences({ theme, locale, timeZone }: Account): void {
  const router = useRouter();

  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  const rendered = useRef({ locale, timeZone });
  useEffect(() => {
    if (rendered.current.locale === locale && rendered.current.timeZone === timeZone) return;
    rendered.current = { locale, timeZone };
    router.refresh();
  }, [locale, timeZone, router]);

  // Once for each page load, so that two devices in different zones do not keep correcting each other.
  useEffect(() => {
    const seen = { timeZone: rendered.current.timeZone };
    const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
    // If it fails, the zone last known stays in use.
    if (here !== seen.timeZone)
      api.account.update.mutate({ changes: { timeZone: here }, seen }).catch(() => {});
  }, []);
}
