import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ConversationFields } from "#contracts/chat-requests.ts";
import { conversationKinds } from "#contracts/conversation.ts";
import type { Note } from "#contracts/note.ts";
import { useTRPC } from "../../api/client.ts";
import { LorebookSelect } from "../../lore/lorebook-select.tsx";
import { useSession } from "../../shell/session.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { SelectField, TextAreaField } from "../../ui/field.tsx";
import { NotePlaceFields } from "../../ui/note-place-fields.tsx";
import { ErrorNote } from "../../ui/problem-note.tsx";
import { useChatRoute } from "./chat-route.tsx";

const blankNote: Note = { text: "", depth: 4, role: "system" };

interface PromptFieldsProps {
  conversationId: string;
  fields: ConversationFields;
  onChange(changes: Partial<ConversationFields>): void;
}

/** The settings of a conversation that shape its replies. */
export function PromptFields({ conversationId, fields, onChange }: PromptFieldsProps) {
  const t = useTranslations("loop");
  const { account } = useSession();
  const personas = useQuery(useTRPC().personas.list.queryOptions());
  const routes = useChatRoute(conversationId).options;
  const note = fields.note ?? blankNote;
  const changeNote = (more: Partial<Note>) => onChange({ note: { ...note, ...more } });
  return (
    <>
      <div className="grid gap-5 sm:grid-cols-2">
        <SelectField
          label={t("settings.persona")}
          value={fields.personaId ?? ""}
          disabled={!personas.data}
          options={[
            ["", t("settings.asYourself", { name: account.name })],
            ...(personas.data ?? []).map(({ id, name }) => [id, name] as const),
          ]}
          onChange={(id) => onChange({ personaId: id || null })}
        />
        <SelectField
          label={t("settings.model")}
          value={fields.routeId ?? ""}
          options={routes}
          onChange={(id) => onChange({ routeId: id || null })}
        />
      </div>
      <ErrorNote error={personas.error} />
      <SelectField
        label={t("kind")}
        hint={t(`kinds.${fields.kind}.hint`)}
        value={fields.kind}
        options={conversationKinds.map((kind) => [kind, t(`kinds.${kind}.name`)] as const)}
        onChange={(kind) => onChange({ kind })}
      />
      <LorebookSelect value={fields.lorebookId} onChange={(lorebookId) => onChange({ lorebookId })} />
      <div className="space-y-1">
        <TextAreaField
          label={t("settings.note")}
          hint={t("settings.noteHint")}
          value={note.text}
          onChange={({ target }) => changeNote({ text: target.value })}
        />
        <Disclosure summary={t("settings.notePlace")}>
          <div className="grid gap-5 sm:grid-cols-2">
            <NotePlaceFields note={note} onChange={changeNote} />
          </div>
        </Disclosure>
      </div>
    </>
  );
}
