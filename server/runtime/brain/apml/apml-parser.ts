import { storable } from "#contracts/text.ts";
import type { LifeTurnEvent } from "./life-turn.ts";
import type { ReviewEvent } from "./review.ts";
import { apmlRoots, readSidecar, type SidecarEvent, statusAttributes } from "./sidecar.ts";

export type ApmlEvent =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  /** A closing `</think>` came with no opening tag: all text so far was reasoning. */
  | { type: "text-was-reasoning" }
  | RootEvent;

type RootEvent = SidecarEvent | ReviewEvent | LifeTurnEvent;
/** Reads the one root that a call expects, and rejects the others. */
export type RootReader = (xml: string) => RootEvent[];

interface Block {
  open: string;
  close: string;
  kind: "thought" | "root";
  /** Where a root goes on to, unless its opening tag closes itself. */
  body?: Block;
}

const thought: Block = { open: "<think>", close: "</think>", kind: "thought" };
const root = (open: string, close: string, body?: Block): Block => ({ open, close, kind: "root", body });
const roots: Block[] = [
  ...apmlRoots.map((name) => root(`<${name}`, ">", root(">", `</${name}>`))),
  // Slips that models often make. None belongs in the prose.
  ...["", "xml", "html"].map((label) => root(`\`\`\`${label}\n<chat-track-sidecar`, "```")),
  ...statusAttributes.map((name) => root(`<status ${name}=`, ">")),
  root("<memory bank=", "</memory>"),
  ...["at", "in", "idle", "after", "reason"].map((name) => root(`<hook ${name}=`, ">")),
];
const strayClosers = apmlRoots.map((name) => `</${name}>`);
const markers = [thought.open, thought.close, ...roots.map(({ open }) => open), ...strayClosers];
const longestRoot = 16_384;
/** The lines after the last whole element of a root that was never closed. */
const proseAfterRoot = /(?:\/>|<\/[\w-]+>)[ \t]*(\r?\n[^<]*)$/;

function withLoss(event: RootEvent, xml: string): RootEvent {
  return event.type === "rejected" && /<(hook|move|cancel)\b/.test(xml.slice(0, longestRoot))
    ? { ...event, heldHook: true }
    : event;
}

/**
 * Splits a model's output into prose, reasoning and sidecar, a piece at a time. It holds back only what may yet
 * turn out to be markup, so the events are the same however the output was cut.
 */
export class ApmlParser {
  #unread = "";
  #inside: Block | undefined;
  #root = "";
  /** The last character of the prose, as the model wrote it. */
  #previous = "";
  #sawThought = false;
  #sawRoot = false;
  #events: ApmlEvent[] = [];
  readonly #channels = {
    text: { started: false, heldSpace: "" },
    reasoning: { started: false, heldSpace: "" },
  };

  readonly #readRoot: RootReader;

  constructor(readRoot: RootReader = readSidecar) {
    this.#readRoot = readRoot;
  }

  push(output: string): ApmlEvent[] {
    this.#unread += output.replaceAll("\0", "");
    while (this.#inside ? this.#readBlock(this.#inside) : this.#readProse());
    return this.#events.splice(0);
  }

  end(): ApmlEvent[] {
    // An output cut off in the middle of a tag. A few characters could as well be prose, like "<3" or a fence.
    const cutTag = /<.{4}/s.test(this.#unread);
    if (this.#inside?.kind === "root" || (!this.#inside && cutTag)) {
      this.#events.push(
        withLoss({ type: "rejected", reason: "cut off before its end" }, this.#root + this.#unread),
      );
      const unclosed = this.#inside && this.#root.length <= longestRoot ? this.#root + this.#unread : "";
      this.#emit("text", proseAfterRoot.exec(unclosed)?.[1] ?? "");
    } else this.#emit(this.#inside ? "reasoning" : "text", this.#unread);
    this.#unread = "";
    return this.#events.splice(0);
  }

  /** Returns whether there may be more to read. */
  #readProse(): boolean {
    const { before, marker } = this.#takeUpTo(markers);
    this.#emit("text", before);
    this.#previous = before.at(-1) ?? this.#previous;
    if (!marker) return false;
    if (this.#isMentioned(marker)) this.#emit("text", marker);
    else if (marker === thought.open) this.#inside = thought;
    else if (marker === thought.close && !this.#sawThought) this.#moveTextToReasoning();
    else this.#inside = roots.find(({ open }) => open === marker);
    this.#sawThought ||= marker === thought.open || marker === thought.close;
    this.#root = marker;
    return true;
  }

  /** Prose may speak of the tags of reasoning, in the middle of a line or as code. */
  #isMentioned(marker: string): boolean {
    if (marker === thought.close) return this.#previous === "`";
    return marker === thought.open && this.#channels.text.started && /[ `"'(]/.test(this.#previous);
  }

  #readBlock(block: Block): boolean {
    const { before, marker } = this.#takeUpTo([block.close]);
    if (block.kind === "thought") this.#emit("reasoning", before);
    else if (this.#root.length <= longestRoot) this.#root += before;
    if (!marker) return false;
    const closesItself = this.#root.length <= longestRoot && this.#root.endsWith("/");
    this.#root += marker;
    this.#inside = closesItself ? undefined : block.body;
    if (block.kind === "root" && !this.#inside) {
      this.#events.push(...this.#judgeRoot(this.#root).map((event) => withLoss(event, this.#root)));
    }
    return true;
  }

  #judgeRoot(xml: string): RootEvent[] {
    const repeated = this.#sawRoot;
    this.#sawRoot = true;
    if (repeated) return [{ type: "rejected", reason: "more than one root" }];
    if (xml.length > longestRoot) return [{ type: "rejected", reason: "too long" }];
    return this.#readRoot(xml.replace(/^```\w*|```$/g, "").trim());
  }

  #moveTextToReasoning(): void {
    if (!this.#channels.text.started) return;
    this.#events.push({ type: "text-was-reasoning" });
    this.#channels.text = { started: false, heldSpace: "" };
  }

  /** Consumes up to and including the first marker, or else up to where one may be starting. */
  #takeUpTo(candidates: string[]): { before: string; marker?: string } {
    const text = this.#unread;
    let safeEnd = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.length - 1 : text.length;
    for (const { index } of text.matchAll(/[<>`]/g)) {
      const marker = candidates.find((candidate) => text.startsWith(candidate, index));
      if (marker) {
        this.#unread = text.slice(index + marker.length);
        return { before: text.slice(0, index), marker };
      }
      if (candidates.some((candidate) => candidate.startsWith(text.slice(index)))) {
        safeEnd = index;
        break;
      }
    }
    this.#unread = text.slice(safeEnd);
    return { before: text.slice(0, safeEnd) };
  }

  /** White space is passed on only once something follows it, which trims both ends of the whole. */
  #emit(type: "text" | "reasoning", piece: string): void {
    const channel = this.#channels[type];
    const words = piece.trimEnd();
    if (words) {
      const text = channel.started ? channel.heldSpace + words : words.trimStart();
      this.#events.push({ type, text: storable(text) });
      channel.started = true;
      channel.heldSpace = "";
    }
    channel.heldSpace += piece.slice(words.length);
  }
}
