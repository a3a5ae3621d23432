import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { AgentView } from "#contracts/agent-view.ts";
import type { LorebookView } from "#contracts/lore.ts";
import { useTRPC } from "../api/client.ts";
import { Row, Rows, Section } from "../settings/section.tsx";
import { AppLink } from "../shell/navigation.tsx";
import { Select } from "../ui/field.tsx";
import { LoadProblem } from "../ui/load-problem.tsx";
import { NewLorebookButton } from "./new-lorebook-button.tsx";
import { UnlinkButton, useSetLink } from "./unlink-button.tsx";
import { useBookOptions } from "./use-book-options.ts";

/** The user's own books that are linked to one agent. */
export function AgentLorebooks({ agent }: { agent: Pick<AgentView, "id" | "name"> }) {
  const t = useTranslations("lore");
  const books = useQuery(useTRPC().lore.list.queryOptions());
  const setLink = useSetLink();
  const isLinked = ({ agentIds }: LorebookView) => agentIds.includes(agent.id);
  const others = useBookOptions(books.data?.filter((book) => !isLinked(book)) ?? []);
  return (
    <Section title={t("title")} lead={t("links.agentLead", { name: agent.name })}>
      <LoadProblem query={books} />
      <Rows empty={t("links.noBooks", { name: agent.name })}>
        {books.data?.filter(isLinked).map(({ id, fields: { name }, entryCount }) => (
          <Row key={id} title={name} detail={t("entryCount", { count: entryCount })}>
            <AppLink
              href={`/lore/${id}`}
              className="rounded px-3 font-medium text-accent text-sm hover:underline"
            >
              {t("links.open")}
            </AppLink>
            <UnlinkButton name={name} bookId={id} agentId={agent.id} />
          </Row>
        ))}
      </Rows>
      <div className="flex flex-wrap gap-2">
        {others.length > 0 && (
          <Select<string>
            aria-label={t("links.addBook")}
            className="w-56"
            value=""
            options={[["", t("links.addBook")], ...others]}
            onChange={(bookId) => setLink.mutate({ bookId, agentId: agent.id, linked: true })}
          />
        )}
        <NewLorebookButton look="secondary" agentId={agent.id} />
      </div>
    </Section>
  );
}
