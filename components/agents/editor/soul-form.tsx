import { useTranslations } from "next-intl";
import { limits } from "#contracts/limits.ts";
import { inLocale } from "#contracts/locale.ts";
import type { SoulText } from "#contracts/soul.ts";
import { soulOf } from "#contracts/soul-fields.ts";
import { CardText } from "../../chat/card-html/card-text.tsx";
import { WordsField } from "../../lore/words-field.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { TextAreaField, TextField } from "../../ui/field.tsx";
import { NotePlaceFields } from "../../ui/note-place-fields.tsx";
import { LinesField } from "./lines-field.tsx";
import { TokenCount } from "./token-count.tsx";
import type { SoulDraft } from "./use-soul-draft.ts";
import { useSoulLanguage } from "./use-soul-language.tsx";

type ProseField = {
  [Field in keyof SoulText]-?: SoulText[Field] extends string ? Field : never;
}[keyof SoulText];

/** Every field of a Soul. A reader who may not edit it sees only those that hold something. */
export function SoulForm({ draft, readOnly = false }: { draft: SoulDraft; readOnly?: boolean }) {
  const t = useTranslations("editor");
  const soul = soulOf(draft.fields);
  const { language, pathOf, chooser } = useSoulLanguage(soul);
  const text = language ? inLocale<SoulText>(soul, language) : soul;

  const bind = (field: ProseField | "creator" | "creatorNotes") => {
    const path = field === "creator" || field === "creatorNotes" ? field : pathOf(field);
    return {
      label: t(`fields.${field}.label`),
      hint: readOnly ? undefined : t(`fields.${field}.hint`),
      dir: "auto",
      readOnly,
      value: String(draft.fields[path] ?? ""),
      onChange: (event: { target: { value: string } }) => draft.set(path, event.target.value),
    };
  };
  const shown = (value: { length: number }) => !readOnly || value.length > 0;
  const line = (field: ProseField) => shown(text[field]) && <TextField {...bind(field)} />;
  const prose = (field: ProseField) => shown(text[field]) && <TextAreaField {...bind(field)} />;
  const lines = (field: "greetings" | "conversationStarters") =>
    shown(text[field]) && (
      <LinesField
        field={field}
        lines={text[field]}
        readOnly={readOnly}
        onChange={(next) => draft.set(pathOf(field), next)}
      />
    );
  const changeNote = (changes: Partial<SoulText["note"]>) =>
    draft.set(pathOf("note"), { ...text.note, ...changes });

  return (
    <div className="space-y-9">
      {soul.creatorNotes && (
        <section className="space-y-2 rounded-2xl border bg-card p-4">
          <h2 className="font-medium text-muted text-sm">
            {t("notesBy", { creator: soul.creator || t("theCreator") })}
          </h2>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll long notes */}
          <div className="max-h-72 overflow-y-auto" tabIndex={0}>
            <CardText text={soul.creatorNotes} />
          </div>
        </section>
      )}
      <div className="space-y-5">
        {chooser}
        <TextField {...bind("name")} required pattern=".*\S.*" maxLength={limits.agentNameCharacters} />
        {line("tagline")}
        {prose("description")}
        {prose("manner")}
        {prose("values")}
        {prose("voice")}
        {prose("scenario")}
        {prose("exampleDialogue")}
        <TokenCount text={text} />
      </div>
      {lines("greetings")}
      {readOnly ? (
        soul.tags.length > 0 && (
          <TextField label={t("fields.tags.label")} readOnly value={soul.tags.join(", ")} />
        )
      ) : (
        <WordsField
          label={t("fields.tags.label")}
          hint={t("fields.tags.hint")}
          value={soul.tags}
          onChange={(tags) => draft.set("tags", tags)}
        />
      )}
      <Disclosure summary={t("advanced")}>
        {line("nickname")}
        {prose("instructions")}
        {prose("finalInstructions")}
        {shown(text.note.text) && (
          <fieldset disabled={readOnly} className="grid min-w-0 grid-cols-2 items-end gap-4">
            <div className="col-span-2">
              <TextAreaField
                label={t("fields.note.label")}
                hint={t("fields.note.hint")}
                maxLength={limits.messageCharacters}
                value={text.note.text}
                onChange={(event) => changeNote({ text: event.target.value })}
              />
            </div>
            <NotePlaceFields note={text.note} onChange={changeNote} />
          </fieldset>
        )}
        {shown(soul.creator) && <TextField {...bind("creator")} />}
        {!readOnly && <TextAreaField {...bind("creatorNotes")} />}
        {lines("conversationStarters")}
      </Disclosure>
    </div>
  );
}
