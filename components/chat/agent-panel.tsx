import {
  BookOpenText,
  Brain,
  CalendarClock,
  Clock,
  Footprints,
  type LucideIcon,
  MapPin,
  Pin,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { AgentView } from "#contracts/agent-view.ts";
import { EditorLink } from "../agents/editor-link.tsx";
import { AwayButton } from "../life/away-button.tsx";
import { LifeFact } from "../life/life-fact.tsx";
import { useStatus } from "../life/use-status.ts";
import { MemoryFact } from "../memory/memory-fact.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { Pins, type PinsProps } from "./pins.tsx";
import { KindSwitch } from "./settings/kind-switch.tsx";
import { useMood } from "./use-mood.ts";
import { WorldTime } from "./world-time.tsx";

export function AgentPanel({ agent, onLeave, ...pins }: PinsProps & { agent: AgentView; onLeave(): void }) {
  const { conversationId } = pins;
  const loop = useTranslations("loop");
  const t = useTranslations("panel");
  const memory = useTranslations("memory");
  const mood = useMood(conversationId);
  const life = useTranslations("life.panel");
  const status = useStatus(conversationId);
  const { world, place } = agent;
  return (
    <>
      <img src={world.cover} alt="" className="h-44 w-full object-cover" />
      <div className="-mt-16 flex flex-col items-center gap-1.5 px-6 text-center">
        <Portrait agent={agent} emotion={mood?.emotion} className="size-36 shadow-lg ring-4 ring-card" />
        <h2 className="pt-2 font-serif text-2xl">{agent.name}</h2>
        <p className="text-balance text-muted text-sm">{agent.tagline}</p>
        <EditorLink agent={agent} />
        {mood && (
          <p key={mood.emotion} className="mt-2 animate-arrive rounded-full bg-tint px-3 py-1 text-sm">
            {t(`emotions.${mood.emotion}`)}
            {mood.posture && ` · ${t(`postures.${mood.posture}`)}`}
          </p>
        )}
        <AwayButton agentId={agent.id} conversationId={conversationId} onFollow={onLeave} />
      </div>
      <div className="mt-6 space-y-5 border-t p-6 text-sm">
        {status && (
          <Fact icon={Footprints} title={life("now")}>
            <p className="text-muted first-letter:uppercase">{life("yourTime", { status })}</p>
          </Fact>
        )}
        {place && (
          <Fact icon={MapPin} title={place.name}>
            <p className="text-muted">{place.description}</p>
          </Fact>
        )}
        <Fact icon={Clock} title={t("timeIn", { world: world.name })}>
          <p className="text-muted">
            <WorldTime world={world} />
          </p>
        </Fact>
        <Fact icon={CalendarClock} title={life("title", { name: agent.name })}>
          <LifeFact agent={agent} conversationId={conversationId} />
        </Fact>
        <Fact icon={Brain} title={memory("of", { name: agent.name })}>
          <MemoryFact agentId={agent.id} conversationId={conversationId} />
        </Fact>
        <Fact icon={BookOpenText} title={loop("kind")}>
          <KindSwitch conversationId={conversationId} />
        </Fact>
        <Fact icon={Pin} title={loop("pins")}>
          <Pins {...pins} />
        </Fact>
      </div>
    </>
  );
}

function Fact({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <section className="flex gap-3">
      <Icon className="mt-0.5 size-4 shrink-0 text-accent" />
      <div className="min-w-0 flex-1 space-y-1">
        <h3 className="font-medium">{title}</h3>
        {children}
      </div>
    </section>
  );
}
