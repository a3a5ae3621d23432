import { type Failure, WayfolkError } from "./errors.ts";
import { limits } from "./limits.ts";
import { because } from "./reasons.ts";

/** One thing that a file held. A duplicate describes the item that was already there. */
export type ImportedItem = { duplicate: boolean; warnings?: Failure[] } & (
  | { kind: "agent"; handle: string; name: string; greetings: number; loreEntries: number }
  | { kind: "lorebook"; id: string; loreEntries: number }
  | { kind: "conversation"; id: string; messages: number }
);

export const cardFormats = ["json", "png", "charx"] as const;
export type CardFormat = (typeof cardFormats)[number];

export const chatFormats = ["jsonl", "markdown"] as const;
export type ChatFormat = (typeof chatFormats)[number];

export const exportFormats = [...cardFormats, ...chatFormats] as const;
export type ExportFormat = (typeof exportFormats)[number];

/** Where a browser downloads an agent, a lorebook or a conversation. */
export function exportPath(handleOrId: string, format?: ExportFormat): string {
  return `/api/export/${encodeURIComponent(handleOrId)}${format ? `?format=${format}` : ""}`;
}

export function fileTooLarge(): WayfolkError {
  const [chat, other] = [limits.chatFileBytes, limits.cardFileBytes].map((bytes) => bytes / 2 ** 20);
  return new WayfolkError("TOO_LARGE", because("fileTooLarge", { chat, other }));
}
