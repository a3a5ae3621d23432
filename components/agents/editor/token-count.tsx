import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { limits } from "#contracts/limits.ts";
import type { SoulText } from "#contracts/soul.ts";
import { api } from "../../api/client.ts";

const typingPauseMs = 400;

/** What the Soul takes of every prompt. The server counts, because a tokenizer outweighs the whole page. */
export function TokenCount({ text: soul }: { text: SoulText }) {
  const t = useTranslations("editor");
  const { description, manner, values, voice, scenario, exampleDialogue, instructions, finalInstructions } =
    soul;
  const text = [
    description,
    manner,
    values,
    voice,
    scenario,
    exampleDialogue,
    instructions,
    finalInstructions,
    soul.note.text,
  ]
    .join("\n")
    .trim();
  const [count, setCount] = useState(0);
  const { mutate } = useMutation({
    async mutationFn(whole: string) {
      // The start of a very long Soul stands for the rest.
      const sample = whole.slice(0, limits.messageCharacters);
      return whole
        ? Math.round(((await api.agents.countTokens.mutate({ text: sample })) * whole.length) / sample.length)
        : 0;
    },
  });
  useEffect(() => {
    const timer = setTimeout(() => mutate(text, { onSuccess: setCount }), typingPauseMs);
    return () => clearTimeout(timer);
  }, [text, mutate]);
  return <p className="min-h-5 text-muted text-sm">{count > 0 && t("tokens", { count })}</p>;
}
