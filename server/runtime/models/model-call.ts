import type { Account } from "#contracts/account.ts";
import type { FinishReason } from "#contracts/conversation.ts";
import type { Usage } from "#contracts/frames.ts";
import type { RouteSettings, Sampler } from "#contracts/route.ts";
import type { Clock, Outbound } from "#platform";
import type { LocalModels } from "../local-model/index.ts";

export interface ModelDeps {
  clock: Clock;
  outbound: Outbound;
  localModels: LocalModels;
}

/** A server to call, and whether an admin vouches for its address. */
export interface Endpoint extends Pick<RouteSettings, "provider" | "baseUrl"> {
  apiKey: string | undefined;
  trusted: boolean;
}

/** A route that is ready to be called. */
export interface Route extends RouteSettings, Endpoint {
  id: string;
  /** Whose spending a call on it is, and with which agent. */
  payer: { account: Account; agentId: string | null };
}

export interface Turn {
  speaker: "user" | "agent";
  text: string;
}

export interface Prompt {
  system: string;
  turns: Turn[];
  /** How many turns the next prompt is expected to begin with. By default, all but the last. */
  recurringTurns?: number;
}

export interface ModelRequest {
  prompt: Prompt;
  /** The prompt's size, where it has been counted already. */
  promptTokens?: number;
  signal: AbortSignal;
  /** These replace the route's own. */
  maxTokens?: number;
  sampler?: Sampler;
  stop?: string[];
  seed?: number;
  jsonSchema?: object;
  /** Set for the call whose text a person watches arrive. */
  makesReply?: boolean;
  /** Set for a prompt that has nothing in common with the chat's, and must not evict it from a cache. */
  background?: boolean;
  /** Set by a caller that tries again by itself. */
  once?: boolean;
}

export interface ModelFinish {
  finishReason: FinishReason;
  /** Null when the provider reports none. */
  usage: Usage | null;
}

export type HearOutput = (channel: "text" | "reasoning", text: string) => void;
