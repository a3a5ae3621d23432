"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { useState } from "react";
import { type Role, roles } from "#contracts/roles.ts";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/field.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { Row, Rows, Section } from "./section.tsx";
import { ShownOnce } from "./shown-once.tsx";

export function InvitationSettings() {
  const t = useTranslations("settings.members");
  const format = useFormatter();
  const trpc = useTRPC();
  const [role, setRole] = useState<Role>("user");
  const invitations = useQuery(trpc.members.invitations.queryOptions());
  const onSuccess = () => invitations.refetch();
  const invite = useMutation(trpc.members.invite.mutationOptions({ onSuccess }));
  const revoke = useMutation(trpc.members.revokeInvitation.mutationOptions({ onSuccess }));
  const link = invite.data && new URL(invite.data.link, location.origin);
  const onlyHere = link && ["localhost", "127.0.0.1"].includes(link.hostname);
  return (
    <Section title={t("inviteTitle")} lead={t("inviteLead")}>
      <SelectField
        label={t("joinsAs")}
        value={role}
        options={roles.map((each) => [each, t(`roles.${each}`)])}
        onChange={setRole}
        action={
          <Button busy={invite.isPending} onClick={() => invite.mutate({ role })}>
            {t("invite")}
          </Button>
        }
      />
      <ErrorNote error={invite.error ?? revoke.error ?? invitations.error} />
      {link && (
        <ShownOnce
          key={link.href}
          label={t("inviteLink")}
          hint={t(onlyHere ? "localLinkHint" : "linkHint")}
          secret={link.href}
        />
      )}
      <Rows>
        {invitations.data?.map(({ id, role, expiresAt }) => (
          <Row
            key={id}
            title={t("openInvitation", { role: t(`roles.${role}`) })}
            detail={t("until", {
              date: format.dateTime(new Date(expiresAt), { dateStyle: "medium", timeStyle: "short" }),
            })}
          >
            <Button look="quiet" small onClick={() => revoke.mutate({ id })}>
              {t("withdraw")}
            </Button>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
