import anyAscii from "any-ascii";
import type { AgentView } from "#contracts/agent-view.ts";
import { type Locale, locales } from "#contracts/locale.ts";
import { storable } from "#contracts/text.ts";
import type { Prisma } from "#platform";
import type { AgentDossier } from "#realm";
import { contextOf } from "./agents.ts";

/** The part of a view that comes from the Soul and the world. */
export type StoredView = Pick<
  AgentView,
  "name" | "tagline" | "tags" | "conversationStarters" | "usesHtml" | "world" | "place"
>;

// Cards also hold markers such as <START> and <USER>, so a tag must close, or be one that never does.
const htmlTag = /<\/[a-z][a-z0-9]{0,15}>|<(?:img|br|hr)\b|<!--/i;
// The rest of a card is often laid out in made-up tags, so there it takes one that draws something.
const drawingTag = /<(?:div|details|span|table|style|font|center|img)\b/i;

// A view is sent for every row of a list, so a Soul's long lines do not reach it whole.
const clip = (text: string, length: number) => storable(text.slice(0, length));
const firstOf = (lines: string[], count: number, length: number) =>
  [...new Set(lines.map((line) => clip(line.trim(), length)))].filter(Boolean).slice(0, count);

/** The form in which names and tags are compared. */
export const fold = (text: string) => text.normalize("NFKC").toLowerCase();

export function snapshotRow(dossier: AgentDossier) {
  const { soul } = dossier;
  const tags = firstOf(soul.tags, 100, 100);
  const views = locales.map((locale) => [locale, storedView(dossier, locale, tags.slice(0, 20))] as const);
  const searched = [
    anyAscii(soul.name),
    ...views.flatMap(([, view]) => [view.name, view.tagline]),
    ...[soul.nickname, soul.creator, dossier.handle].map((text) => clip(text, 100)),
    ...tags,
  ];
  return {
    ...dossier,
    views: Object.fromEntries(views),
    tags: [...new Set(tags.map(fold))],
    searchText: fold([...new Set(searched)].join("\n")),
  } satisfies Prisma.AgentSnapshotCreateManyInput;
}

function storedView(dossier: AgentDossier, locale: Locale, tags: string[]): StoredView {
  const { soul, world, place, utcOffsetMinutes } = contextOf(dossier, locale);
  const { cover, accentHue } = dossier.world;
  const { description, scenario, exampleDialogue, instructions, finalInstructions, note } = soul;
  const prompted = [description, scenario, exampleDialogue, instructions, finalInstructions, note.text];
  return {
    name: soul.name,
    tagline: clip(soul.tagline, 300),
    tags,
    conversationStarters: firstOf(soul.conversationStarters, 6, 1000),
    usesHtml:
      soul.greetings.some((greeting) => htmlTag.test(greeting)) ||
      prompted.some((text) => drawingTag.test(text)),
    world: { name: world.name, tagline: world.tagline, cover, accentHue, utcOffsetMinutes },
    place: place ? { name: place.name, description: place.description } : null,
  };
}
