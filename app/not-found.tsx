import { useTranslations } from "next-intl";
import { ButtonLink } from "#components/ui/button.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";

export default function NotFound() {
  const t = useTranslations("pages");
  return (
    <main className="flex h-dvh">
      <EmptyState title={t("notFoundTitle")} hint={t("notFoundHint")}>
        <ButtonLink href="/">{t("home")}</ButtonLink>
      </EmptyState>
    </main>
  );
}
