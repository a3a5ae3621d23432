import { useQueries, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { BookOpen, Inbox, Scale, TextSearch } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { isModerator } from "#contracts/roles.ts";
import { useLibrary, wholeLibrary } from "../agents/use-library.ts";
import { useTRPC } from "../api/client.ts";
import { settingsPagesFor } from "../settings/settings-pages.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Portrait } from "../ui/portrait.tsx";
import { agentViewQuery } from "./agent-views.ts";
import { useNavigate, useResumeChat, useStartChat } from "./navigation.tsx";
import { useChatStore, useSession } from "./session.ts";

// Items are named by id, so only their keywords are searched.
const byKeywords = (_id: string, search: string, keywords: string[] = []) =>
  Number(keywords.join(" ").toLowerCase().includes(search.trim().toLowerCase()));

export function JumpPalette({ onClose }: { onClose(): void }) {
  const t = useTranslations();
  const { account } = useSession();
  const locale = useLocale();
  const [words, setWords] = useState("");
  const { agents = [], query } = useLibrary({ ...wholeLibrary, words });
  // The server also matches tags and Latin spellings, so its answer for these very words needs no filter.
  const matched = query.isPlaceholderData ? "" : words;
  const conversations = useChatStore((store) => store.list());
  const partners = useQueries({
    queries: [...new Set(conversations.map(({ agentId }) => agentId))].map((id) =>
      agentViewQuery(id, locale),
    ),
  });
  const books = useQuery(useTRPC().lore.list.queryOptions()).data ?? [];
  const bookIcon = <BookOpen className="mx-1 size-5 text-muted" />;
  const navigate = useNavigate();
  const startChat = useStartChat();
  const resumeChat = useResumeChat();

  const item = (id: string, keywords: string[], go: () => void, picture?: ReactNode) => (
    <Command.Item
      key={id}
      value={id}
      keywords={keywords}
      onSelect={() => {
        go();
        onClose();
      }}
      className="flex min-h-11 cursor-pointer items-center gap-3 rounded-xl px-3 data-[selected=true]:bg-tint"
    >
      {picture}
      <span className="shrink-0">{keywords[0]}</span>
      <span className="truncate text-muted text-sm">{keywords[1]}</span>
    </Command.Item>
  );

  return (
    <Dialog title={t("shell.jump")} onClose={onClose} bare>
      <Command label={t("shell.jump")} filter={byKeywords} loop>
        <Command.Input
          maxLength={200}
          onValueChange={setWords}
          placeholder={t("shell.jumpHint")}
          className="h-14 w-full border-b ps-5 pe-14 outline-none"
        />
        <Command.List label={t("shell.jump")} className="max-h-[60dvh] overflow-y-auto p-2">
          {conversations.map((conversation) => {
            const agent = partners.find(({ data }) => data?.id === conversation.agentId)?.data;
            const go = () => navigate(`/chat/${conversation.id}`);
            const words = agent && [conversation.title || agent.name, conversation.preview, agent.name];
            return words && item(conversation.id, words, go, <Portrait agent={agent} className="size-7" />);
          })}
          {agents.map((agent) => {
            // Otherwise there may be a chat that is too old to be listed above.
            const isListed = conversations.some(({ agentId }) => agentId === agent.id);
            return item(
              agent.id,
              [
                t(isListed ? "shell.newChatWith" : "gallery.chatWith", { name: agent.name }),
                agent.world.name,
                matched,
              ],
              () => (isListed ? startChat.mutate(agent.handle) : resumeChat.mutate(agent)),
              <Portrait agent={agent} className="size-7" />,
            );
          })}
          {item(
            "/inbox",
            [t("inbox.title")],
            () => navigate("/inbox"),
            <Inbox className="mx-1 size-5 text-muted" />,
          )}
          {isModerator(account) &&
            item(
              "/governance",
              [t("governance.title")],
              () => navigate("/governance"),
              <Scale className="mx-1 size-5 text-muted" />,
            )}
          {item("/lore", [t("lore.title")], () => navigate("/lore"), bookIcon)}
          {books.map(({ id, fields }) =>
            item(id, [fields.name, t("lore.select.label")], () => navigate(`/lore/${id}`), bookIcon),
          )}
          {settingsPagesFor(account).map(({ href, name, icon: Icon }) =>
            item(
              href,
              [t(`settings.pages.${name}`), t("shell.settings")],
              () => navigate(href),
              <Icon className="mx-1 size-5 text-muted" />,
            ),
          )}
          {/* It waits for the agents, or it would keep the selection when they arrive above it. */}
          {!query.isPlaceholderData &&
            item(
              "/search",
              [t("search.title"), words],
              () => navigate(`/search?${new URLSearchParams({ q: words })}`),
              <TextSearch className="mx-1 size-5 text-muted" />,
            )}
        </Command.List>
      </Command>
    </Dialog>
  );
}
