"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useFormatter, useTranslations } from "next-intl";
import { useState } from "react";
import { memoryProposalScopes } from "#contracts/token-scopes.ts";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { CheckField, SelectField, TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { Row, Rows, Section } from "./section.tsx";
import { ShownOnce } from "./shown-once.tsx";

export function TokenSettings() {
  const t = useTranslations("settings.tokens");
  const format = useFormatter();
  const trpc = useTRPC();
  const [name, setName] = useState("");
  const [days, setDays] = useState("30");
  const [proposes, setProposes] = useState(false);
  const tokens = useQuery(trpc.account.tokens.queryOptions());
  const onSuccess = () => tokens.refetch();
  const issue = useMutation(trpc.account.issueToken.mutationOptions({ onSuccess }));
  const revoke = useMutation(trpc.account.revokeToken.mutationOptions({ onSuccess }));
  const day = (iso: string) => format.dateTime(new Date(iso), { dateStyle: "medium" });
  return (
    <Section title={t("title")} lead={t("lead")}>
      <Form
        className="grid items-end gap-3 sm:grid-cols-[1fr_10rem_auto]"
        onSubmit={() =>
          issue.mutate(
            {
              name,
              lifetimeDays: Number(days) || null,
              scopes: proposes ? ["chat", ...memoryProposalScopes] : ["chat"],
            },
            {
              onSuccess() {
                setName("");
                setProposes(false);
              },
            },
          )
        }
      >
        <TextField
          label={t("name")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          maxLength={64}
          autoComplete="off"
          required
        />
        <SelectField
          label={t("lifetime")}
          value={days}
          options={[
            ...[7, 30, 365].map((count) => [String(count), t("days", { count })] as const),
            ["never", t("forever")],
          ]}
          onChange={setDays}
        />
        <div className="sm:order-last sm:col-span-full">
          <CheckField
            label={t("proposes")}
            hint={t("proposesHint")}
            checked={proposes}
            onChange={(event) => setProposes(event.target.checked)}
          />
        </div>
        <Button type="submit" busy={issue.isPending}>
          {t("issue")}
        </Button>
      </Form>
      <ErrorNote error={issue.error ?? revoke.error ?? tokens.error} />
      {issue.data && (
        <ShownOnce
          key={issue.data.id}
          label={t("issued")}
          hint={t("issuedHint", { url: `${location.origin}/v1` })}
          secret={issue.data.token}
        />
      )}
      <Rows empty={t("empty")}>
        {tokens.data?.map(({ id, name, scopes, expiresAt, lastUsedAt }) => (
          <Row
            key={id}
            title={name}
            detail={[
              expiresAt ? t("expires", { date: day(expiresAt) }) : t("neverExpires"),
              lastUsedAt ? t("lastUsed", { date: day(lastUsedAt) }) : t("unused"),
              ...(scopes.includes("action.commit.memory.propose") ? [t("mayPropose")] : []),
            ].join(" · ")}
          >
            <ConfirmButton
              label={t("revoke")}
              question={t("revokeQuestion", { name })}
              consequence={t("revokeHint")}
              onConfirm={() => revoke.mutate({ id })}
            />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
