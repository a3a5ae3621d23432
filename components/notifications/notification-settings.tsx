"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { isTRPCClientError } from "@trpc/client";
import { BellOff, BellRing } from "lucide-react";
import { useTranslations } from "next-intl";
import { api } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";
import { findObstacle, isSubscribed, subscribeBrowser, unsubscribeBrowser } from "./browser-push.ts";

async function readDevice() {
  const server = await api.push.status.query();
  const state = findObstacle() ?? ((await isSubscribed(server)) ? "on" : "off");
  return { state, publicKey: server.publicKey } as const;
}

async function turnOn(publicKey: string) {
  const subscription = await subscribeBrowser(publicKey);
  if (subscription) await api.push.subscribe.mutate(subscription);
}

async function turnOff() {
  await api.push.unsubscribe.mutate();
  await unsubscribeBrowser();
}

export function NotificationSettings() {
  const t = useTranslations("notifications");
  const device = useQuery({ queryKey: ["push-device"], queryFn: readDevice });
  const state = device.data?.state;
  const toggle = useMutation({
    mutationFn: (publicKey: string) => (state === "on" ? turnOff() : turnOn(publicKey)),
    onSettled: () => device.refetch(),
  });
  const browserFailed = state === "off" && toggle.error && !isTRPCClientError(toggle.error);
  const Icon = state === "on" ? BellRing : BellOff;
  return (
    <Section title={t("title")} lead={t("lead")}>
      <LoadProblem query={device} />
      {device.data && state && (
        <div className="flex flex-wrap items-center gap-3 rounded-2xl border bg-card p-4">
          <div role="status" className="flex min-w-48 flex-1 gap-3">
            <Icon className={`mt-0.5 size-5 shrink-0 ${state === "on" ? "text-accent" : "text-muted"}`} />
            <div className="space-y-1">
              <p className="font-medium">{t(`states.${state}.title`)}</p>
              <p className="text-muted text-sm">{t(`states.${state}.hint`)}</p>
            </div>
          </div>
          {(state === "on" || state === "off") && (
            <Button
              look={state === "on" ? "secondary" : "primary"}
              small
              busy={toggle.isPending}
              onClick={() => toggle.mutate(device.data.publicKey)}
            >
              {t(state === "on" ? "turnOff" : "turnOn")}
            </Button>
          )}
        </div>
      )}
      {browserFailed ? (
        <p role="alert" className="rounded-2xl bg-danger-tint p-3.5 text-sm">
          {t("noService")}
        </p>
      ) : (
        <ErrorNote error={isTRPCClientError(toggle.error) && toggle.error} />
      )}
      <p className="text-muted text-sm">{t("privacy")}</p>
    </Section>
  );
}
