import { skipToken, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../../api/client.ts";
import { Recipient } from "../../models/recipient.tsx";
import { useChatStore, useSession } from "../../shell/session.ts";
import { Select } from "../../ui/field.tsx";
import { useUpdateConversation } from "./use-update-conversation.ts";

/** A conversation runs on its own route, else on its agent's Brain's, else on the account's. */
export function useChatRoute(conversationId: string) {
  const t = useTranslations("loop");
  const { routes, activeId } = useSession().models;
  const ownId = useChatStore((store) => store.conversation(conversationId)?.routeId) ?? null;
  const agentId = useChatStore((store) => store.conversation(conversationId)?.agentId);
  const brain = useQuery(
    useTRPC().agents.brain.queryOptions(agentId ? { agentId } : skipToken, { staleTime: Infinity }),
  );
  const usualId = brain.data?.routeId ?? activeId;
  const usual = brain.data && routes.find(({ id }) => id === usualId);
  const options: [id: string, name: string][] = [
    ["", usual ? t("usualModel", { name: usual.name }) : t("usualModelUnnamed")],
    ...routes.map(({ id, name }): [string, string] => [id, name]),
  ];
  if (ownId && !routes.some(({ id }) => id === ownId)) options.push([ownId, t("goneModel")]);
  return { ownId, routeId: ownId ?? usualId, known: ownId !== null || brain.data !== undefined, options };
}

export function ChatRecipient({ conversationId }: { conversationId: string }) {
  const { routeId, known } = useChatRoute(conversationId);
  return known ? <Recipient routeId={routeId} /> : "\u00a0";
}

/** A phone has no room for it, and finds the same choice in the chat's settings. */
export function RouteSwitcher({ conversationId }: { conversationId: string }) {
  const t = useTranslations("loop");
  const { ownId, options } = useChatRoute(conversationId);
  const update = useUpdateConversation(conversationId);
  if (options.length < 2) return null;
  return (
    <Select
      small
      aria-label={t("modelHere")}
      className="w-48 max-md:hidden"
      value={(update.isPending ? update.variables.routeId : ownId) ?? ""}
      options={options}
      onChange={(routeId) => update.mutate({ routeId: routeId || null })}
    />
  );
}
