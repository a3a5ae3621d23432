import { useMutation } from "@tanstack/react-query";
import { usePathname, useRouter } from "next/navigation";
import { useLocale } from "next-intl";
import type { ComponentProps } from "react";
import { v7 as newId } from "uuid";
import type { AgentView } from "#contracts/agent-view.ts";
import { api } from "../api/client.ts";
import { useErrorToast } from "../ui/problem-note.tsx";
import { useSession } from "./session.ts";

const inMainView = (path: string) => /^\/(chat|agents)\b/.test(path);

/** Among the chats and the agents only the address changes: the page already holds all but their data. */
export function useNavigate(): (href: string) => void {
  const router = useRouter();
  const here = usePathname();
  return (href) =>
    inMainView(here) && inMainView(href) ? history.pushState(null, "", href) : router.push(href);
}

export function AppLink({ href, ...rest }: ComponentProps<"a"> & { href: string }) {
  const navigate = useNavigate();
  return (
    <a
      href={href}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        navigate(href);
      }}
      {...rest}
    />
  );
}

/** Starts a conversation with the agent of the given handle, and goes to it. */
export function useStartChat() {
  const { store } = useSession();
  const locale = useLocale();
  const navigate = useNavigate();
  return useMutation({
    async mutationFn(agentHandle: string) {
      const id = newId();
      store.merge(await api.chat.start.mutate({ id, agentHandle, locale }));
      navigate(`/chat/${id}`);
    },
    onError: useErrorToast(),
  });
}

/** Goes to the latest conversation with an agent, or starts the first. */
export function useResumeChat() {
  const { store } = useSession();
  const navigate = useNavigate();
  const startChat = useStartChat();
  const resume = useMutation({
    async mutationFn({ id: agentId, handle }: Pick<AgentView, "id" | "handle">) {
      const page = await api.chat.list.query({ agentId });
      store.merge(page);
      const [latest] = page.conversations;
      if (latest) navigate(`/chat/${latest.id}`);
      else startChat.mutate(handle);
    },
    onError: useErrorToast(),
  });
  return { mutate: resume.mutate, isPending: resume.isPending || startChat.isPending };
}
