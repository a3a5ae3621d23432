import { getTranslations } from "next-intl/server";
import { EntryFrame } from "#components/entry/entry-frame.tsx";
import { LinkForm } from "#components/entry/link-form.tsx";
import { ButtonLink } from "#components/ui/button.tsx";
import { serverApi } from "../server-api.ts";

/** What a one-time link opens, whether it sets up the instance, invites someone or resets a password. */
export default async function LinkPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string | string[] }>;
}) {
  const token = String((await searchParams).token ?? "").slice(0, 256);
  const link = await (await serverApi()).account.describeLink({ token });
  const t = await getTranslations("entry");
  if (!link) {
    return (
      <EntryFrame title={t("spentTitle")} lead={t("spentLead")}>
        <ButtonLink href="/sign-in">{t("signIn")}</ButtonLink>
      </EntryFrame>
    );
  }
  return (
    <EntryFrame
      step={link.kind === "setup" ? "account" : undefined}
      title={t(`${link.kind}.title`)}
      lead={t(`${link.kind}.lead`, { name: link.name ?? "" })}
    >
      <LinkForm token={token} kind={link.kind} name={link.name} />
    </EntryFrame>
  );
}
