import { useTranslations } from "next-intl";
import { AppLink } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";

/** Says who receives what the user writes: the given route, or else the account's. */
export function Recipient({ routeId }: { routeId?: string | null }) {
  const t = useTranslations("models");
  const { routes, activeId } = useSession().models;
  const route = routes.find(({ id }) => id === (routeId ?? activeId));
  if (!route) {
    return (
      <AppLink href="/settings/models" className="text-accent underline underline-offset-2">
        {t("chooseFirst")}
      </AppLink>
    );
  }
  const { name, host } = route;
  return host ? t("sentTo", { name, host }) : t("staysHere", { name });
}
