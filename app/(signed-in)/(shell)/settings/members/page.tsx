import { redirect } from "next/navigation";
import { InvitationSettings } from "#components/settings/invitation-settings.tsx";
import { MemberSettings } from "#components/settings/member-settings.tsx";
import { DefaultCapSettings } from "#components/spending/default-cap-settings.tsx";
import { requireAccount } from "../../../../server-api.ts";

export default async function MembersPage() {
  if ((await requireAccount()).role !== "admin") redirect("/settings");
  return (
    <>
      <InvitationSettings />
      <DefaultCapSettings />
      <MemberSettings />
    </>
  );
}
