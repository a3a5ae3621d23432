"use client";

import { keepPreviousData, useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { roles } from "#contracts/roles.ts";
import { useTRPC } from "../api/client.ts";
import { MemberCap, type MemberWithUse } from "../spending/member-cap.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Input, Select } from "../ui/field.tsx";
import { ErrorNote, useErrorToast } from "../ui/problem-note.tsx";
import { Row, Rows, Section } from "./section.tsx";
import { ShownOnce } from "./shown-once.tsx";

const fewestToSearch = 8;

export function MemberSettings() {
  const t = useTranslations("settings.members");
  const [search, setSearch] = useState("");
  const pages = useInfiniteQuery(
    useTRPC().spending.admin.members.infiniteQueryOptions(
      { search },
      { getNextPageParam: (page) => page.nextCursor, placeholderData: keepPreviousData },
    ),
  );
  const members = pages.data?.pages.flatMap((page) => page.members);
  return (
    <Section title={t("title")} lead={t("lead")}>
      {(search || pages.isPlaceholderData || (members?.length ?? 0) >= fewestToSearch) && (
        <Input
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          value={search}
          maxLength={64}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <ErrorNote error={pages.error} />
      <Rows empty={t("noMatch")}>
        {members?.map((member) => (
          <MemberRow key={member.id} member={member} onChanged={pages.refetch} />
        ))}
      </Rows>
      {pages.hasNextPage && (
        <Button look="secondary" small onClick={() => pages.fetchNextPage()}>
          {t("more")}
        </Button>
      )}
    </Section>
  );
}

function MemberRow({ member, onChanged }: { member: MemberWithUse; onChanged(): Promise<unknown> }) {
  const { id: userId, name, role } = member;
  const t = useTranslations("settings.members");
  const trpc = useTRPC();
  const onError = useErrorToast();
  const setRole = useMutation(
    trpc.members.setRole.mutationOptions({ onError, onSuccess: () => onChanged() }),
  );
  const resetLink = useMutation(trpc.members.issueResetLink.mutationOptions({ onError }));
  return (
    <Row title={name} below={role !== "admin" && <MemberCap member={member} onChanged={onChanged} />}>
      <Select
        small
        className="w-36"
        aria-label={t("roleOf", { name })}
        value={setRole.isPending ? setRole.variables.role : role}
        options={roles.map((each) => [each, t(`roles.${each}`)])}
        onChange={(chosen) => setRole.mutate({ userId, role: chosen })}
      />
      <Button look="quiet" small onClick={() => resetLink.mutate({ userId })}>
        {t("resetPassword")}
      </Button>
      {resetLink.data && (
        <Dialog title={t("resetTitle", { name })} onClose={resetLink.reset}>
          <ShownOnce
            label={t("resetLink")}
            hint={t("resetHint")}
            secret={new URL(resetLink.data.link, location.origin).href}
          />
        </Dialog>
      )}
    </Row>
  );
}
