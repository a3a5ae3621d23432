import type { ConversationKind } from "#contracts/conversation.ts";
import type { FiredLore } from "#contracts/lore.ts";
import type { Note } from "#contracts/note.ts";
import type { SidecarMode } from "#contracts/route.ts";
import type { AgentContext } from "../../agents/agents.ts";
import { expandMacros, type MacroContext } from "../../macros/expand-macros.ts";
import type { Recollection } from "./memory-pieces.ts";

export interface SceneLife {
  /** What the agent's routine has it doing, as a sentence with macros. */
  routine: string | null;
  notes: Recollection[];
}

/** All that a prompt is made from, but the history. */
export interface Scene {
  agent: AgentContext;
  /** A story has no real clock. */
  kind: ConversationKind;
  /** Whether the agent's world is part of this conversation. */
  inWorld: boolean;
  macros: MacroContext;
  /** Null until the user's browser has told. */
  timeZone: string | null;
  personaDescription: string;
  authorsNote: Note;
  sidecarMode: SidecarMode;
  lore: FiredLore[];
  /** Null where nothing is remembered. */
  recollections: Recollection[] | null;
  /** A story has none. */
  life?: SceneLife;
  /** Whether a reply may set hooks. */
  mayPlan?: boolean;
  /** Who else Realm says is in the agent's world. */
  neighbours: { name: string; placeName: string | null }[];
  /** What an API client put in its own leading system messages. */
  clientInstructions?: string;
  /** Set when the model is asked for something other than a new reply. */
  request?:
    | { type: "continue"; echo: string }
    | { type: "suggest"; draft: string }
    /** A hook's message, or a life turn. */
    | { type: "writeFirst" | "live"; text: string };
}

export const isOnLifeTrack = ({ request }: Scene) =>
  request?.type === "writeFirst" || request?.type === "live";

export const wantsSidecar = (scene: Scene) => scene.sidecarMode === "inline" && !isOnLifeTrack(scene);

export function loreAt({ lore }: Scene, position: FiredLore["position"]): FiredLore[] {
  return lore.filter((entry) => entry.position === position);
}

/** `original` is the text that a card's own instructions replace. */
export function expandIn(scene: Scene, text: string, original?: string): string {
  return expandMacros(text, {
    ...scene.macros,
    lookUp(name) {
      if (name === "original") return original;
      if (!name.startsWith("outlet::")) return scene.macros.lookUp?.(name);
      const entries = loreAt(scene, "outlet").filter(
        ({ outlet }) => `outlet::${outlet.toLowerCase()}` === name,
      );
      return entries.map((entry) => entry.text).join("\n");
    },
  });
}
