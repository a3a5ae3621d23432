import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { LoadProblem } from "../ui/load-problem.tsx";
import type { Library } from "./use-library.ts";

/** `children` makes one agent's cell. The next page loads as the end comes near. */
export function AgentGrid({
  library: { agents, query },
  children,
}: {
  library: Library;
  children(agent: AgentView): ReactNode;
}) {
  const loadWhenSeen = (end: HTMLElement | null) => {
    if (!end || query.isFetching || query.isError) return;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void query.fetchNextPage({ cancelRefetch: false });
    });
    observer.observe(end);
    return () => observer.disconnect();
  };
  return (
    <div className="relative space-y-4">
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))] gap-3 md:gap-4">
        {agents?.map((agent) => (
          <li key={agent.id} className="group/card relative flex">
            {children(agent)}
          </li>
        ))}
      </ul>
      {query.hasNextPage && <div ref={loadWhenSeen} className="absolute bottom-0 -z-10 h-96 w-px" />}
      <LoadProblem query={query} />
    </div>
  );
}

export const cardClasses =
  "flex w-full flex-col overflow-hidden rounded-2xl border bg-card text-start transition-shadow hover:shadow-lg";

/** The inside of a link or button that has `cardClasses`. */
export function AgentCard({ agent }: { agent: AgentView }) {
  const t = useTranslations("gallery");
  return (
    <>
      <img src={agent.poster} alt="" loading="lazy" className="aspect-3/4 w-full bg-tint object-cover" />
      <span className="block w-full px-3 pt-2 pb-3">
        <span className="block truncate font-serif text-lg">{agent.name}</span>
        <span className="wrap-anywhere line-clamp-2 text-muted text-sm">
          {agent.tagline ||
            agent.tags.slice(0, 5).join(" · ") ||
            t("added", { at: new Date(agent.createdAt) })}
        </span>
      </span>
    </>
  );
}
