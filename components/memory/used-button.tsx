import { Brain } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import type { Message } from "#contracts/conversation.ts";
import { Button } from "../ui/button.tsx";

const UsedMemories = dynamic(() => import("./used-memories.tsx").then((module) => module.UsedMemories));

export function UsedButton({ message: { id, memoriesUsed } }: { message: Message }) {
  const t = useTranslations("memory");
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        look="quiet"
        small
        icon={Brain}
        className="px-2! font-normal! text-xs!"
        onClick={() => setOpen(true)}
      >
        {t("usedCount", { count: memoriesUsed })}
      </Button>
      {open && <UsedMemories messageId={id} onClose={() => setOpen(false)} />}
    </>
  );
}
