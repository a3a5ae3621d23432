import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useRef, useState } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { locales } from "#contracts/locale.ts";
import { noRoutine, type Routine } from "#contracts/routine.ts";
import { isSameValue, soulIn, soulOf } from "#contracts/soul-fields.ts";
import { SoulSaveForm } from "../agents/editor/soul-save-form.tsx";
import type { AgentRecord } from "../agents/editor/soul-tab.tsx";
import { useSoulDraft } from "../agents/editor/use-soul-draft.ts";
import { useSoulLanguage } from "../agents/editor/use-soul-language.tsx";
import { useTRPC } from "../api/client.ts";
import { Section } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { DraftRoutineButton } from "./draft-routine-button.tsx";
import { RoutineFields, withNewEntry } from "./routine-fields.tsx";
import { RoutineTimeline } from "./routine-timeline.tsx";

export function RoutineSection({ agent }: { agent: AgentView }) {
  const t = useTranslations("routine");
  const query = useQuery(useTRPC().agents.read.queryOptions({ handle: agent.handle, locale: useLocale() }));
  return (
    <Section title={t("title")} lead={t("lead", { name: agent.name })}>
      {query.data ? <RoutinePanel key={agent.id} agent={query.data} /> : <LoadProblem query={query} />}
    </Section>
  );
}

function RoutinePanel({ agent }: { agent: AgentRecord }) {
  const t = useTranslations("routine");
  const { view, soul } = agent;
  const locale = useLocale();
  // Apart from the Soul tab's, so that saving either leaves what is typed in the other as it is.
  const draft = useSoulDraft(`${view.id}/routine`, soul);
  const { language, pathOf, chooser } = useSoulLanguage(soul);
  const [opened, setOpened] = useState(false);
  const panel = useRef<HTMLDivElement>(null);

  const typed = soulOf(draft.fields);
  const routine = (language ? soulIn(typed, language) : typed).routine ?? noRoutine;
  const borrowed = language && routine.entries.length > 0 && routine === typed.routine;

  const editing = view.mayEdit && (opened || draft.unsaved);
  function setEditing(next: boolean): void {
    setOpened(next);
    // The button that was pressed goes away, and the keyboard would lose its place with it.
    const focused = document.activeElement;
    if (next !== editing && (focused === document.body || panel.current?.contains(focused))) {
      panel.current?.focus({ preventScroll: true });
    }
  }
  function change(next: Routine): void {
    const path = pathOf("routine");
    // A translation whose change is undone goes back to following the original.
    const follows = language && isSameValue(draft.saved[path], undefined) && isSameValue(next, typed.routine);
    draft.set(path, follows ? noRoutine : next);
    setEditing(true);
  }

  // The original is what chats use in a language that has no translation.
  const writtenIn = language ?? [locale, ...locales].find((each) => !soul.translations?.[each]) ?? locale;
  const draftButton = (
    <DraftRoutineButton
      key={language}
      agentId={view.id}
      locale={writtenIn}
      routine={routine}
      onChange={change}
    />
  );
  const { routine: saved, nickname } = soulIn(soul, locale);

  function content() {
    if (editing) {
      return (
        <SoulSaveForm agent={agent} draft={draft} className="space-y-4" onDone={() => setEditing(false)}>
          {chooser}
          {borrowed && <p className="rounded-2xl bg-tint p-3.5 text-sm">{t("borrowed")}</p>}
          <RoutineFields agent={agent} routine={routine} onChange={change}>
            {draftButton}
          </RoutineFields>
        </SoulSaveForm>
      );
    }
    if (saved?.entries.length) {
      return (
        <RoutineTimeline name={nickname || view.name} world={view.world} routine={saved}>
          {view.mayEdit && (
            <Button look="secondary" small icon={Pencil} onClick={() => setEditing(true)}>
              {t("edit")}
            </Button>
          )}
        </RoutineTimeline>
      );
    }
    return (
      <div className="space-y-3 rounded-2xl border border-dashed p-5 text-center">
        <p className="text-muted text-sm">{t(view.mayEdit ? "emptyYours" : "empty", { name: view.name })}</p>
        {view.mayEdit && (
          <div className="flex flex-wrap items-center justify-center gap-2">
            <Button look="secondary" small icon={Pencil} onClick={() => change(withNewEntry(routine))}>
              {t("write")}
            </Button>
            {draftButton}
          </div>
        )}
      </div>
    );
  }

  return (
    <div ref={panel} tabIndex={-1} className="outline-none">
      {content()}
    </div>
  );
}
