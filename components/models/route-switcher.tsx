import { useTranslations } from "next-intl";
import { AppLink } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";
import { useChangePreferences } from "../shell/use-change-preferences.ts";
import { Select } from "../ui/field.tsx";

export function RouteSwitcher() {
  const t = useTranslations("models");
  const { routes, activeId } = useSession().models;
  const change = useChangePreferences();
  const options = routes.map(({ id, name }) => [id, name] as const);
  return (
    <div className="space-y-2 pt-1">
      {routes.length > 0 && (
        <Select
          small
          aria-label={t("inUse")}
          value={(change.isPending ? change.variables.routeId : activeId) ?? ""}
          options={activeId ? options : [["", t("none")], ...options]}
          onChange={(routeId) => change.mutate({ routeId })}
        />
      )}
      <AppLink href="/settings/models" className="inline-block text-accent underline underline-offset-2">
        {t("manage")}
      </AppLink>
    </div>
  );
}
