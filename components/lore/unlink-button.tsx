import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useTRPC } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { useLoreChange } from "./use-lore-change.ts";

export function useSetLink() {
  return useMutation(useTRPC().lore.setLink.mutationOptions(useLoreChange().options));
}

/** `name` is that of the book or the agent, whichever the row shows. */
export function UnlinkButton({ name, ...link }: { name: string; bookId: string; agentId: string }) {
  const t = useTranslations("lore.links");
  const setLink = useSetLink();
  return (
    <Button
      look="quiet"
      small
      busy={setLink.isPending}
      aria-label={t("unlinkNamed", { name })}
      onClick={() => setLink.mutate({ ...link, linked: false })}
    >
      {t("unlink")}
    </Button>
  );
}
