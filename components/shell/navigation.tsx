import { useMutation } from "@tanstack/react-query";
import { usePathname, useRouter } from "next/navigation";
import { useLocale } from "next-intl";
import type { ComponentProps } from "react";
import { v7 as newId } from "uuid";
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
