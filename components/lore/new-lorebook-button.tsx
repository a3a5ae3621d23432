import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { api } from "../api/client.ts";
import { useNavigate } from "../shell/navigation.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { ErrorNote } from "../ui/problem-note.tsx";

/** Asks for a name and opens the new book, linked to the agent if one is given. */
export function NewLorebookButton({ look, agentId }: { look?: "secondary"; agentId?: string }) {
  const t = useTranslations("lore");
  const navigate = useNavigate();
  const [naming, setNaming] = useState(false);
  const create = useMutation({
    async mutationFn(name: string) {
      const { id: bookId } = await api.lore.create.mutate({ name });
      if (agentId) await api.lore.setLink.mutate({ bookId, agentId, linked: true });
      navigate(`/lore/${bookId}`);
    },
  });
  return (
    <>
      <Button look={look} icon={Plus} onClick={() => setNaming(true)}>
        {t("new")}
      </Button>
      {naming && (
        <Dialog title={t("new")} onClose={() => setNaming(false)}>
          <Form onSubmit={(typed) => create.mutate(typed("name"))}>
            <TextField label={t("settings.name")} name="name" maxLength={64} autoComplete="off" required />
            <ErrorNote error={create.error} />
            <Button type="submit" busy={create.isPending || create.isSuccess}>
              {t("create")}
            </Button>
          </Form>
        </Dialog>
      )}
    </>
  );
}
