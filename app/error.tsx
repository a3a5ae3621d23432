"use client";

import { useTranslations } from "next-intl";
import { Button } from "#components/ui/button.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";

export default function ErrorPage() {
  const t = useTranslations();
  return (
    <main className="flex h-dvh">
      <EmptyState title={t("pages.errorTitle")} hint={t("pages.errorHint")}>
        <Button onClick={() => location.reload()}>{t("common.tryAgain")}</Button>
      </EmptyState>
    </main>
  );
}
