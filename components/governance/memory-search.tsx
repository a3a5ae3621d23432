import { useTimeZone, useTranslations } from "next-intl";
import { useState } from "react";
import { Temporal } from "temporal-polyfill";
import { memoryBanks, replicationStates } from "#contracts/memory.ts";
import type { ApiOutputs } from "../api/client.ts";
import { SelectField, TextField } from "../ui/field.tsx";
import type { ConsoleHandlers } from "./decision-dialog.tsx";
import { type Filter, RecordList } from "./record-list.tsx";

export function MemorySearch({
  survey,
  ...handlers
}: ConsoleHandlers & { survey: ApiOutputs["governance"]["survey"] }) {
  const t = useTranslations("governance.search");
  const memory = useTranslations("memory");
  const timeZone = useTimeZone() ?? "UTC";
  const [filter, setFilter] = useState<Filter>({});
  const choices = {
    agentId: survey.agents.map(({ id, name }) => [id, name] as const),
    worldId: survey.worlds.map(({ id, name }) => [id, name] as const),
    bank: memoryBanks.map((bank) => [bank, memory(`banks.${bank}`)] as const),
    state: replicationStates.map((state) => [state, memory(`replication.${state}`)] as const),
  };
  const change = (field: keyof Filter, value: string) =>
    setFilter({ ...filter, [field]: value || undefined });
  const startOf = (date: string, days: number) =>
    /^[12]\d{3}-/.test(date)
      ? Temporal.PlainDate.from(date).add({ days }).toZonedDateTime(timeZone).toInstant().toString()
      : "";
  return (
    <div className="space-y-5">
      <search className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        {(Object.keys(choices) as (keyof typeof choices)[]).map((field) => (
          <SelectField<string>
            key={field}
            label={t(field)}
            value={filter[field] ?? ""}
            options={[["", t("any")], ...choices[field]]}
            onChange={(value) => change(field, value)}
          />
        ))}
        <TextField
          type="date"
          label={t("from")}
          onChange={({ target }) => change("from", startOf(target.value, 0))}
        />
        <TextField
          type="date"
          label={t("to")}
          onChange={({ target }) => change("before", startOf(target.value, 1))}
        />
      </search>
      <RecordList key={JSON.stringify(filter)} filter={filter} empty={t("nothing")} {...handlers} />
    </div>
  );
}
