import type { AgentDefinition } from "#contracts/soul.ts";
import type { WorldDefinition } from "#contracts/world.ts";
import { fermata } from "./fermata.ts";
import { mira } from "./mira.ts";
import { oasis } from "./oasis.ts";
import { portLatterly } from "./port-latterly.ts";
import { yuki } from "./yuki.ts";

// This text reaches every prompt, and a small local model may have only 4k tokens of context.
// Keep a Soul near 350 tokens, and a world's premise and rules near 130.

/** The hub comes first. */
export const starterWorlds: WorldDefinition[] = [oasis, portLatterly, fermata];

/** The first is whom a new user meets. */
export const starterAgents: AgentDefinition[] = [mira, yuki];
