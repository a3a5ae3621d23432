import { ChevronLeft } from "lucide-react";
import { useTranslations } from "next-intl";
import { AppLink } from "../../shell/navigation.tsx";

export function BackToGallery() {
  const t = useTranslations("gallery");
  return (
    <AppLink
      href="/agents"
      className="-ms-1 flex min-h-8 w-fit items-center gap-1 rounded text-muted text-sm hover:text-ink"
    >
      <ChevronLeft className="size-4" />
      {t("all")}
    </AppLink>
  );
}
