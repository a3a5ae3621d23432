import clsx from "clsx";
import {
  BookOpen,
  Inbox,
  type LucideIcon,
  Scale,
  Search,
  Settings,
  SquarePen,
  TextSearch,
  VenetianMask,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { PropsWithChildren } from "react";
import { isModerator } from "#contracts/roles.ts";
import { InboxCount } from "../inbox/inbox-count.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Wordmark } from "../ui/wordmark.tsx";
import { Archive } from "./archive.tsx";
import { ConversationRow } from "./conversation-row.tsx";
import { AppLink, useNavigate } from "./navigation.tsx";
import { useChatStore, useSession } from "./session.ts";

export function Sidebar({ className, onJump }: { className: string; onJump(): void }) {
  const t = useTranslations("shell");
  const gallery = useTranslations("gallery");
  const lore = useTranslations("lore");
  const governance = useTranslations("governance");
  const inbox = useTranslations("inbox");
  const search = useTranslations("search");
  const { account, listMore } = useSession();
  const conversations = useChatStore((store) => store.list());
  const navigate = useNavigate();
  const chooseAgent = () => navigate("/chat/new");
  return (
    <nav
      aria-label={t("chats")}
      className={clsx("w-full shrink-0 flex-col bg-shelf md:w-72 md:border-e", className)}
    >
      <div className="flex h-16 shrink-0 items-center ps-5 pe-3">
        <Wordmark />
        <IconButton icon={Search} label={t("jump")} onClick={onJump} className="ms-auto" />
        <IconButton icon={SquarePen} label={t("newChat")} onClick={chooseAgent} />
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-2 py-1">
        <ul className="space-y-0.5">
          {conversations.map((conversation) => (
            <ConversationRow key={conversation.id} conversation={conversation} />
          ))}
        </ul>
        {listMore && (
          <Button look="quiet" small className="my-2 w-full" onClick={() => listMore()}>
            {t("olderChats")}
          </Button>
        )}
        {conversations.length === 0 && (
          <div className="space-y-3 px-4 py-10 text-center text-muted text-sm">
            <p>{t("noChats")}</p>
            <Button small onClick={chooseAgent}>
              {t("meetSomeone")}
            </Button>
          </div>
        )}
        <Archive />
      </div>
      <SidebarLink href="/inbox" icon={Inbox} label={inbox("title")}>
        <InboxCount />
      </SidebarLink>
      <SidebarLink href="/search" icon={TextSearch} label={search("title")} />
      <SidebarLink href="/agents" icon={VenetianMask} label={gallery("title")} />
      <SidebarLink href="/lore" icon={BookOpen} label={lore("title")} />
      {isModerator(account) && <SidebarLink href="/governance" icon={Scale} label={governance("title")} />}
      <AppLink href="/settings" className="m-2 flex items-center gap-3 rounded-2xl px-3 py-2 hover:bg-ink/5">
        <span aria-hidden className="grid size-9 shrink-0 place-items-center rounded-full bg-tint font-serif">
          {[...account.name][0]}
        </span>
        <span className="min-w-0 flex-1 truncate font-medium text-sm">{account.name}</span>
        <span className="sr-only">{t("settings")}</span>
        <Settings className="size-5 text-muted" />
      </AppLink>
    </nav>
  );
}

function SidebarLink({
  href,
  icon: Icon,
  label,
  children,
}: PropsWithChildren<{ href: string; icon: LucideIcon; label: string }>) {
  return (
    <AppLink
      href={href}
      className="mx-2 flex min-h-10 items-center gap-3 rounded-2xl px-3 font-medium text-sm hover:bg-ink/5"
    >
      <Icon className="mx-2 size-5 text-muted" />
      {label}
      {children}
    </AppLink>
  );
}
