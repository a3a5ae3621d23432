// biome-ignore-all lint/suspicious/noArrayIndexKey: a stretch has no id, and its row holds no state
import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "sonner";
import { weekdays } from "#contracts/hook.ts";
import { mostRoutineEntries, type Routine } from "#contracts/routine.ts";
import type { AgentRecord } from "../agents/editor/soul-tab.tsx";
import { Rows } from "../settings/section.tsx";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/field.tsx";
import { RoutineRow } from "./routine-row.tsx";

/** With two more hours, from where the last stretch ends. */
export function withNewEntry(routine: Routine): Routine {
  const last = routine.entries.at(-1);
  const from = last?.to || "09:00";
  const to = String((Number(from.slice(0, 2)) + 2) % 24).padStart(2, "0") + from.slice(2);
  const entry = { days: last?.days ?? [...weekdays], from, to, activity: "" };
  return { ...routine, entries: [...routine.entries, entry] };
}

interface RoutineFieldsProps {
  agent: AgentRecord;
  routine: Routine;
  onChange(routine: Routine): void;
  /** Stands beside the button that adds a stretch. */
  children: ReactNode;
}

export function RoutineFields({ agent, routine, onChange, children }: RoutineFieldsProps) {
  const t = useTranslations();
  const { name, world } = agent.view;
  const { entries } = routine;
  const addButton = useRef<HTMLButtonElement>(null);
  // A copy of another agent may bring a world's clock into the hub.
  const [broughtClock] = useState(routine.clock === "world");
  const offersClock = !agent.inHub || broughtClock || routine.clock === "world";

  function remove(at: number): void {
    onChange({ ...routine, entries: entries.toSpliced(at, 1) });
    if (at === entries.length - 1) addButton.current?.focus();
    toast(t("routine.removed"), { action: { label: t("editor.undo"), onClick: () => onChange(routine) } });
  }

  return (
    <>
      <p className="text-muted text-sm">{t("routine.hint", { name })}</p>
      <Rows empty={t("routine.none")}>
        {entries.map((entry, at) => (
          <RoutineRow
            key={at}
            number={at + 1}
            entry={entry}
            onChange={(changes) =>
              onChange({ ...routine, entries: entries.with(at, { ...entry, ...changes }) })
            }
            onRemove={() => remove(at)}
          />
        ))}
      </Rows>
      <div className="flex flex-wrap items-center gap-2">
        <Button
          ref={addButton}
          look="secondary"
          small
          icon={Plus}
          disabled={entries.length >= mostRoutineEntries}
          onClick={() => onChange(withNewEntry(routine))}
        >
          {t("routine.add")}
        </Button>
        {children}
      </div>
      {offersClock && entries.length > 0 && (
        <SelectField
          label={t("routine.clock")}
          value={routine.clock}
          options={[
            ["user", t("routine.userClock")],
            ["world", t("routine.worldClock", { world: world.name })],
          ]}
          onChange={(clock) => onChange({ ...routine, clock })}
        />
      )}
    </>
  );
}
