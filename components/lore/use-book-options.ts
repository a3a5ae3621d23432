import { useTranslations } from "next-intl";
import type { LorebookView } from "#contracts/lore.ts";
import { useLinkedAgents } from "./linked-agents.tsx";

/** Books as the options of a list. Namesakes are told apart by their size and their agent. */
export function useBookOptions(books: LorebookView[]) {
  const t = useTranslations("lore");
  const byName = Map.groupBy(books, ({ fields }) => fields.name);
  const namesakes = [...byName.values()].filter(({ length }) => length > 1).flat();
  const agents = useLinkedAgents([...new Set(namesakes.flatMap(({ agentIds }) => agentIds.slice(0, 1)))]);
  return books.map((book) => {
    const { id, fields, entryCount, agentIds } = book;
    const agentName = agents.find((agent) => agent.id === agentIds[0])?.name ?? t("unlinked");
    const marks = namesakes.includes(book) ? [t("entryCount", { count: entryCount }), agentName] : [];
    return [id, [fields.name, ...marks].join(" · ")] as const;
  });
}
