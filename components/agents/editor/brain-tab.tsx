import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import type { Brain } from "#contracts/brain.ts";
import { api, useTRPC } from "../../api/client.ts";
import { SamplerFields } from "../../models/sampler-fields.tsx";
import { Section } from "../../settings/section.tsx";
import { useSession } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { SelectField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { LoadProblem } from "../../ui/load-problem.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";
import { useRefreshAgents } from "../use-agent-change.ts";

export function BrainTab({ agent: { id: agentId, name } }: { agent: AgentView }) {
  const t = useTranslations("editor.brain");
  const shared = useTranslations();
  const { routes, activeId } = useSession().models;
  const query = useQuery(useTRPC().agents.brain.queryOptions({ agentId }));
  const [changes, setChanges] = useState<Partial<Brain>>({});
  const refresh = useRefreshAgents();
  const save = useMutation({
    mutationFn: () =>
      api.agents.changeBrain.mutate({ agentId, changes, seen: { ...query.data } }).finally(refresh),
    onSuccess: () => setChanges({}),
  });
  if (!query.data) return <LoadProblem query={query} />;

  const brain = { ...query.data, ...changes };
  const change = (more: Partial<Brain>) => setChanges({ ...changes, ...more });
  const routeOf = (id: string | null) => routes.find((route) => route.id === id);
  const chatRouteId = brain.routeId ?? activeId;
  const unsaved = Object.keys(changes).length > 0;

  function routeField(field: "routeId" | "backgroundRouteId", fallbackId: string | null) {
    const chosen = brain[field];
    const route = routeOf(chosen ?? fallbackId);
    const recipient = route?.host
      ? shared("models.sentTo", { name: route.name, host: route.host })
      : route && shared("models.staysHere", { name: route.name });
    return (
      <SelectField<string>
        label={t(`${field}.label`)}
        hint={recipient ?? t("noRoute")}
        value={chosen ?? ""}
        options={[
          ["", t(`${field}.follow`)],
          ...routes.map((each) => [each.id, each.name] as const),
          ...(chosen && !route ? [[chosen, t("removedRoute")] as const] : []),
        ]}
        onChange={(id) => change({ [field]: id || null })}
      />
    );
  }

  return (
    <Section title={t("title")} lead={t("lead", { name })}>
      <Form onSubmit={() => save.mutate()}>
        {routeField("routeId", activeId)}
        {routeField("backgroundRouteId", chatRouteId)}
        <NumberField
          label={shared("models.advanced.replyTokens")}
          placeholder={shared("models.advanced.modelDefault")}
          min={16}
          max={200_000}
          step={1}
          value={brain.replyTokens ?? undefined}
          onChange={(replyTokens) => change({ replyTokens: replyTokens ?? null })}
        />
        <Disclosure summary={t("sampling")}>
          <div className="grid grid-cols-2 items-end gap-4">
            <SamplerFields
              provider={routeOf(chatRouteId)?.provider ?? "custom"}
              sampler={brain.sampler}
              onChange={(sampler) => change({ sampler })}
            />
          </div>
        </Disclosure>
        <ErrorNote error={save.error} />
        <div className="flex items-center gap-3">
          <Button type="submit" busy={save.isPending} disabled={!unsaved}>
            {shared("common.save")}
          </Button>
          <p role="status" className="text-muted text-sm">
            {save.isSuccess && !unsaved && shared("common.saved")}
          </p>
        </div>
      </Form>
    </Section>
  );
}
