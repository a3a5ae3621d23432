import clsx from "clsx";
import {
  BookOpenText,
  CloudAlert,
  CloudCheck,
  CloudOff,
  CloudUpload,
  Globe,
  Lock,
  type LucideIcon,
  Pin,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { GovernedMemory } from "#contracts/governance.ts";
import type { MemoryView } from "#contracts/memory.ts";
import { plainWords } from "#contracts/plain-words.ts";
import { useAgent } from "../shell/session.ts";
import { ShortTime } from "../ui/short-time.tsx";

export type ShownMemory = MemoryView & Partial<GovernedMemory>;

const audienceIcons = { private: Lock, story: BookOpenText, world: Globe };
const replicationIcons = {
  pending: CloudUpload,
  synced: CloudCheck,
  conflict: CloudAlert,
  invalidated: CloudOff,
};

interface MemoryCardProps {
  memory: ShownMemory;
  /** Makes it a button, and cuts a long text short. */
  onOpen?(id: string): void;
}

/** A record's words, with what kind of thing it is, who may hear it and whether Realm has it. */
export function MemoryCard({ memory, onOpen }: MemoryCardProps) {
  const t = useTranslations("memory");
  const { id, text, kind, speakerName, standing, confidence, replication, audience, times } = memory;
  const said = speakerName ? t("saidBy", { name: speakerName }) : t("kinds.episodic");
  const what =
    kind === "episodic" ? said : confidence === null ? t(`kinds.${kind}`) : t("belief", { confidence });
  const body = (
    <>
      <span className="flex items-baseline gap-2 text-muted text-xs">
        {memory.pinned && (
          <Pin role="img" aria-label={t("pinned")} className="size-3.5 shrink-0 self-center text-accent" />
        )}
        <span className="min-w-0 flex-1">
          {[
            what,
            times > 1 && t("times", { count: times }),
            standing !== "current" && t(`standings.${standing}`),
          ]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <ShortTime iso={memory.at} />
      </span>
      <span
        className={clsx(
          "wrap-anywhere whitespace-pre-wrap",
          onOpen ? "line-clamp-3" : "block",
          (!text || standing === "past" || standing === "withdrawn") && "text-muted",
          !text && "italic",
          text && standing === "withdrawn" && "line-through",
        )}
      >
        {(text && kind === "episodic" && onOpen ? plainWords(text.slice(0, 1000)) : text) ||
          t(memory.sealed ? "sealed" : "gone")}
      </span>
      <span className="flex flex-wrap gap-x-3 gap-y-0.5 text-muted text-xs">
        <Tag icon={audienceIcons[audience.type]}>
          <Hearers memory={memory} />
        </Tag>
        <Tag icon={replicationIcons[replication]} alarming={replication === "conflict"}>
          {t(`replication.${replication}`)}
        </Tag>
      </span>
    </>
  );
  const layout = "grid w-full min-w-0 flex-1 gap-1 px-4 py-3 text-start";
  if (!onOpen) return <div className={clsx(layout, "rounded-2xl border bg-card")}>{body}</div>;
  return (
    <button
      type="button"
      className={clsx(layout, "rounded-2xl -outline-offset-2 hover:bg-ink/5")}
      onClick={() => onOpen(id)}
    >
      {body}
    </button>
  );
}

export function MemoryRows({ memories, onOpen }: { memories: ShownMemory[]; onOpen?(id: string): void }) {
  return (
    <ul className={onOpen ? "divide-y rounded-2xl border bg-card empty:hidden" : "space-y-2"}>
      {memories.map((memory) => (
        <li key={memory.id}>
          <MemoryCard memory={memory} onOpen={onOpen} />
        </li>
      ))}
    </ul>
  );
}

function Hearers({ memory: { audience, agentId, own, userName, agentName } }: { memory: ShownMemory }) {
  const t = useTranslations("memory.audience");
  const known = useAgent(agentName === undefined ? agentId : undefined);
  if (audience.type === "world")
    return t(userName ? "worldBy" : "world", { world: audience.worldName, user: userName ?? "" });
  const agent = agentName === null ? t("privateAgent") : (agentName ?? known?.name ?? t("thisAgent"));
  const user = !own
    ? (userName ?? "")
    : audience.personaName
      ? t("youAs", { name: audience.personaName })
      : t("you");
  if (audience.type === "private") return t("private", { user, agent });
  return t(audience.title ? "titledStory" : "story", { user, agent, title: audience.title });
}

function Tag({
  icon: Icon,
  alarming,
  children,
}: {
  icon: LucideIcon;
  alarming?: boolean;
  children: ReactNode;
}) {
  return (
    <span className={clsx("wrap-anywhere flex items-center gap-1", alarming && "font-medium text-danger")}>
      <Icon className="size-3.5 shrink-0" />
      {children}
    </span>
  );
}
