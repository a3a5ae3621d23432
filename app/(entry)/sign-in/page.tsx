import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { EntryFrame } from "#components/entry/entry-frame.tsx";
import { SignInForm } from "#components/entry/sign-in-form.tsx";
import { currentAccount, serverApi } from "../../server-api.ts";

export default async function SignInPage() {
  if (await currentAccount()) redirect("/");
  const t = await getTranslations("entry");
  if (!(await (await serverApi()).account.isSetUp())) {
    return <EntryFrame title={t("notSetUpTitle")} lead={t("notSetUpLead")} />;
  }
  return (
    <EntryFrame title={t("signInTitle")} lead={t("signInLead")}>
      <SignInForm />
    </EntryFrame>
  );
}
