"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { RouteView } from "#contracts/route.ts";
import { useTRPC } from "../api/client.ts";
import { AddModel } from "../models/add-model.tsx";
import { EditRouteForm } from "../models/edit-route-form.tsx";
import { type RouteTest, TestResult } from "../models/test-result.tsx";
import { useSession } from "../shell/session.ts";
import { useChangePreferences } from "../shell/use-change-preferences.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useErrorToast } from "../ui/problem-note.tsx";
import { Row, Rows, Section } from "./section.tsx";

export function ModelSettings() {
  const t = useTranslations("models");
  const { routes, activeId } = useSession().models;
  const [adding, setAdding] = useState(false);
  const [test, setTest] = useState<RouteTest>();
  return (
    <Section title={t("title")} lead={t("lead")}>
      {test && <TestResult test={test} />}
      <Rows empty={t("empty")}>
        {routes.map((route) => (
          <RouteRow key={route.id} route={route} active={route.id === activeId} />
        ))}
      </Rows>
      <Button icon={Plus} onClick={() => setAdding(true)}>
        {t("add")}
      </Button>
      {adding && (
        <Dialog title={t("add")} onClose={() => setAdding(false)}>
          <AddModel
            onAdded={(result) => {
              setTest(result);
              setAdding(false);
            }}
          />
        </Dialog>
      )}
    </Section>
  );
}

function RouteRow({ route, active }: { route: RouteView; active: boolean }) {
  const t = useTranslations();
  const { id, name, settings } = route;
  const change = useChangePreferences();
  const remove = useMutation(useTRPC().models.delete.mutationOptions({ onError: useErrorToast() }));
  const [editing, setEditing] = useState<RouteView["settings"]>(null);
  const where = route.host ?? t("models.builtInHost");
  return (
    <Row title={name} detail={`${where} · ${t(route.shared ? "models.everyone" : "models.onlyYou")}`}>
      {active ? (
        <span className="rounded-full bg-tint px-3 py-1.5 font-medium text-sm">{t("models.inUse")}</span>
      ) : (
        <Button look="secondary" small onClick={() => change.mutate({ routeId: id })}>
          {t("models.use")}
        </Button>
      )}
      {settings && (
        <>
          <Button look="quiet" small onClick={() => setEditing(settings)}>
            {t("common.edit")}
          </Button>
          <ConfirmButton
            label={t("common.remove")}
            question={t("models.removeQuestion", { name })}
            consequence={t("models.removeHint")}
            onConfirm={() => remove.mutate({ id })}
          />
        </>
      )}
      {editing && (
        <Dialog title={name} onClose={() => setEditing(null)}>
          <EditRouteForm routeId={id} seen={editing} onSaved={() => setEditing(null)} />
        </Dialog>
      )}
    </Row>
  );
}
