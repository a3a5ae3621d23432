import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { RouteSettings } from "#contracts/route.ts";
import { api } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { AdvancedFields } from "./advanced-fields.tsx";
import { ConnectionFields } from "./connection-fields.tsx";
import { named } from "./new-route.ts";
import { TestResult } from "./test-result.tsx";
import { useCancellation } from "./use-cancellation.ts";

interface EditRouteFormProps {
  routeId: string;
  /** The settings as they were when the form was opened. */
  seen: RouteSettings & { hasKey: boolean };
  onSaved(): void;
}

export function EditRouteForm({ routeId, seen, onSaved }: EditRouteFormProps) {
  const t = useTranslations();
  const [settings, setSettings] = useState<RouteSettings>(seen);
  const [typedKey, setTypedKey] = useState("");
  const apiKey = typedKey || undefined;
  const cancellation = useCancellation();
  const test = useMutation({
    mutationFn: () =>
      api.models.test.mutate(
        { settings: named(settings), apiKey, routeId },
        { signal: cancellation.begin() },
      ),
    onSuccess: ({ sidecarMode }) => setSettings((current) => ({ ...current, sidecarMode })),
  });
  const save = useMutation({
    mutationFn() {
      const changed = Object.entries(named(settings)).filter(
        ([field, value]) => value !== seen[field as keyof RouteSettings],
      );
      return api.models.update.mutate({
        id: routeId,
        changes: Object.fromEntries(changed),
        seen: { ...seen },
        apiKey,
      });
    },
    onSuccess: onSaved,
  });
  return (
    <Form onSubmit={() => save.mutate()}>
      <ConnectionFields
        settings={settings}
        onChange={setSettings}
        apiKey={typedKey}
        onKeyChange={setTypedKey}
        storedKeyRouteId={seen.hasKey ? routeId : undefined}
      />
      <AdvancedFields settings={settings} onChange={setSettings} withSidecarMode />
      {test.data && <TestResult test={test.data} />}
      <ErrorNote error={save.error ?? test.error} />
      <div className="flex justify-end gap-2">
        <Button look="secondary" busy={test.isPending} onClick={() => test.mutate()}>
          {t("models.test")}
        </Button>
        <Button type="submit" busy={save.isPending}>
          {t("common.save")}
        </Button>
      </div>
    </Form>
  );
}
