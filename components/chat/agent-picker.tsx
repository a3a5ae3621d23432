import { useTranslations } from "next-intl";
import { BackToChats } from "../shell/back-to-chats.tsx";
import { useStartChat } from "../shell/navigation.tsx";
import { useSession } from "../shell/session.ts";
import { Portrait } from "../ui/portrait.tsx";
import { ProblemNote } from "../ui/problem-note.tsx";

export function AgentPicker() {
  const t = useTranslations("picker");
  const { agents } = useSession();
  const startChat = useStartChat();
  return (
    <div className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-7 px-4 py-4 md:px-8 md:py-16">
        <header className="space-y-2">
          <BackToChats />
          <h1 className="font-serif text-3xl">{t("title")}</h1>
          <p className="text-muted">{t("lead")}</p>
        </header>
        {agents.length === 0 && <ProblemNote problem={{ code: "REALM_UNAVAILABLE" }} />}
        <ul className="grid gap-5 sm:grid-cols-2">
          {agents.map((agent) => (
            <li key={agent.id} className="flex">
              <button
                type="button"
                disabled={startChat.isPending}
                onClick={() => startChat.mutate(agent.handle)}
                className="flex w-full flex-col overflow-hidden rounded-3xl border bg-card text-start shadow-xs transition hover:-translate-y-0.5 hover:shadow-lg"
              >
                <img src={agent.world.cover} alt="" className="h-40 w-full object-cover" />
                <span className="-mt-11 block space-y-1 px-5 pb-5">
                  <Portrait agent={agent} className="size-22 ring-4 ring-card" />
                  <span className="block pt-1 font-serif text-2xl">{agent.name}</span>
                  <span className="block">{agent.tagline}</span>
                  <span className="block text-muted text-sm">{agent.world.name}</span>
                </span>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
