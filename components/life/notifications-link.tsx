import { Bell } from "lucide-react";
import { useTranslations } from "next-intl";
import { AppLink } from "../shell/navigation.tsx";

export function NotificationsLink({ name }: { name: string }) {
  const t = useTranslations("life");
  return (
    <AppLink
      href="/settings/notifications"
      className="flex w-fit gap-2.5 text-accent text-sm underline underline-offset-2"
    >
      <Bell className="mt-0.5 size-4 shrink-0" />
      {t("notify", { name })}
    </AppLink>
  );
}
